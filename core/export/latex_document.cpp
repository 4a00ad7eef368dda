#include <algorithm>

#include "core/base/strings.h"
#include "core/export/excerpt.h"
#include "core/export/handout.h"
#include "core/export/latex.h"
#include "core/export/measure.h"
#include "core/export/picture.h"

namespace bayesball {
namespace {

constexpr LatexStyle kPage{.page = true};
constexpr double kTextWidth = 450;  // In points; A4 less its margins.
constexpr int kLargestDrawn = 150;

// \cancel is defined here because its package is not in a small TeX Live. \bbfit shrinks what is too wide.
constexpr std::string_view kPreamble = R"(\documentclass[a4paper,11pt]{article}
\usepackage[margin=25mm]{geometry}
\usepackage{iftex}
\ifPDFTeX\usepackage[T1]{fontenc}\usepackage{lmodern}\fi
\usepackage{amsmath,amssymb,array,booktabs,longtable,graphicx}
\usepackage[table]{xcolor}
\usepackage{tikz}
\usetikzlibrary{arrows.meta,backgrounds,shapes.geometric,shapes.misc}
\newcommand{\bbcancel}[2]{\tikz[baseline=(x.base)]{\node[inner sep=0pt](x){$#1#2$};\draw(x.south west)--(x.north east);}}
\providecommand{\cancel}[1]{\mathpalette\bbcancel{#1}}
\newsavebox{\bbbox}
\newcommand{\bbfit}[1]{\sbox{\bbbox}{#1}\ifdim\wd\bbbox>\linewidth\resizebox{\linewidth}{!}{\usebox{\bbbox}}\else\usebox{\bbbox}\fi}
\setlength{\parindent}{0pt}
\setlength{\parskip}{6pt plus 2pt}
\setlength{\emergencystretch}{6em}
\allowdisplaybreaks
\raggedbottom
)";

// pdfLaTeX stops at a character that it has no font for, so there such a one prints as its code point.
constexpr std::string_view kOtherScripts =
    R"(% For the characters in \bbchar, compile with XeLaTeX or LuaLaTeX and choose a font that has them.
\DeclareRobustCommand{\bbchar}[3]{\ifPDFTeX\ifcsname u8:\detokenize{#1}\endcsname#1\else
  \resizebox{0.6em}{0.7em}{\ttfamily\fbox{\shortstack{#2\\#3}}}\fi\else#1\fi}
)";

std::string note(const Text& text) { return "{\\small\\color{bbmuted}" + toLatex(text, kPage) + "}"; }

/// Lines, centred on each other and on the line of text around them.
std::string stack(std::vector<std::string> lines) {
  std::erase(lines, "");
  return lines.size() == 1 ? lines[0]
                           : "\\begin{tabular}{@{}c@{}}\n" + join(lines, "\\\\\n") + "\n\\end{tabular}";
}

/// Side by side, wrapping.
std::string centred(const std::vector<std::string>& boxes) {
  return boxes.empty() ? "" : "{\\centering\\lineskip=8pt\n" + join(boxes, "\\quad\n") + "\\par}\n\n";
}

std::string latexRow(const std::vector<Cell>& cells) {
  std::vector<std::string> written;
  for (const Cell& cell : cells) {
    std::string text = toLatex(cell.fill == Tone::Muted ? toned(cell.text, Tone::Muted) : cell.text, kPage);
    if (cell.chosen) text = "\\textbf{\\boldmath " + text + "}";
    if (cell.struck && !text.empty()) text = R"(\(\cancel{\text{)" + text + R"(}}\))";
    const bool filled = cell.fill != Tone::Plain && cell.fill != Tone::Muted;
    written.push_back(filled ? "\\cellcolor{" + latexColour(cell.fill, true) + "}" + text : text);
  }
  return join(written, " & ") + " \\\\\n";
}

std::string environmentOf(const Excerpt& excerpt, const std::string& name, const std::string& columns) {
  std::string out = "\\begin{" + name + "}{" + columns + "}\n\\toprule\n";
  if (!excerpt.header.empty()) out += latexRow(excerpt.header) + "\\midrule\n";
  if (name == "longtable") out += "\\endhead\n";
  for (const std::vector<Cell>& row : excerpt.rows) out += latexRow(row);
  return out + "\\bottomrule\n\\end{" + name + "}";
}

/// Columns that share the line by how much they hold; nothing if the table fits as it is.
std::string wrappingColumns(const Excerpt& excerpt) {
  std::vector<double> widths(excerpt.columns, 1);
  const auto widen = [&](const std::vector<Cell>& row) {
    for (std::size_t i = 0; i < row.size(); ++i)
      widths[i] = std::max(widths[i], std::min(widthOf(row[i].text), 40.0));
  };
  widen(excerpt.header);
  std::ranges::for_each(excerpt.rows, widen);
  double total = 0;
  for (const double width : widths) total += width + 4;
  if (total <= kLineWidth + 3 * static_cast<double>(widths.size())) return {};
  std::string columns;
  for (const double width : widths) {
    columns += R"(>{\raggedright\arraybackslash}p{\dimexpr)" + shortNumber((width + 4) / total - 0.005) +
               R"(\linewidth-2\tabcolsep})";
  }
  return columns;
}

std::string graphOf(const Figure& figure, Language language, Point room) {
  if (!figure.diagram || figure.diagram->size() == 0) return {};
  if (figure.diagram->size() > kLargestDrawn || figure.diagram->links.size() > 4 * std::size_t{kLargestDrawn})
    return note(say(language, "export.graph-too-large", {figure.diagram->size()}));
  return toTikz(pictureOf(figure, language), room);
}

struct LatexWriter {
  Language language;

  std::string operator()(const Controls&) const { return {}; }
  std::string operator()(const Tiles&) const { return {}; }

  std::string operator()(const Paragraph& block) const {
    Text text = block.style == Paragraph::Style::Heading ? bold(block.text) : block.text;
    if (!block.badge.empty()) text += " " + toned("(" + block.badge + ")", block.tone);
    if (block.style == Paragraph::Style::Callout) {
      return "\\colorbox{" + latexColour(block.tone == Tone::Plain ? Tone::Muted : block.tone, true) +
             R"(}{\parbox{\dimexpr\linewidth-2\fboxsep}{\strut )" + toLatex(text, kPage) + "\\strut}}\n\n";
    }
    if (block.style == Paragraph::Style::Heading) return toLatex(text, kPage) + "\\par\\nopagebreak\n\n";
    // A paragraph that opens in bold, as a step does, starts something new.
    if (!text.empty() && text.spans[0].bold)
      return "\\medskip\\pagebreak[2]\n" + toLatex(text, kPage) + "\n\n";
    return (block.style == Paragraph::Style::Note ? note(text) : toLatex(text, kPage)) + "\n\n";
  }

  std::string operator()(const Derivation& block) const {
    return block.lines.empty() ? ""
                               : "\\begin{align*}\n" + alignedLines(block, kPage) + "\n\\end{align*}\n\n";
  }

  std::string operator()(const Tables& block) const {
    std::string out;
    std::vector<std::string> boxes;
    for (const Table& table : block.tables) {
      const Excerpt excerpt = excerptOf(table, language);
      if (excerpt.columns == 0) continue;
      const std::string caption = toLatex(table.caption, kPage);
      const std::string cut = excerpt.note.empty() ? "" : note(excerpt.note);
      if (const std::string columns = table.prose ? wrappingColumns(excerpt) : ""; !columns.empty()) {
        out += centred(boxes) + caption + "\n" + environmentOf(excerpt, "longtable", columns) + "\n" + cut +
               "\n\n";
        boxes.clear();
        continue;
      }
      const std::string joiner = table.joiner.empty() ? "" : toLatex(Text(table.joiner), kPage) + "\\quad";
      const std::string columns(excerpt.columns, table.prose ? 'l' : 'r');
      boxes.push_back("\\bbfit{" + joiner + "\\small" +
                      stack({caption, environmentOf(excerpt, "tabular", columns), cut}) + "}");
    }
    return out + centred(boxes);
  }

  std::string operator()(const Sieves& block) const { return (*this)(Tables{{tableOf(block, language)}}); }

  std::string operator()(const Mixtures& block) const { return (*this)(Tables{{tableOf(block)}}); }
  std::string operator()(const Lottery& block) const { return (*this)(Tables{{tableOf(block, language)}}); }
  std::string operator()(const Swarm& block) const { return (*this)(Tables{{tableOf(block, language)}}); }

  std::string operator()(const Bitmaps& block) const {
    std::vector<std::string> boxes;
    for (const Bitmaps::Bitmap& bitmap : block.bitmaps)
      boxes.push_back(captioned(toTikz(pictureOf(bitmap), {130, 130}), bitmap.caption, 130));
    return centred(boxes);
  }

  std::string operator()(const BarChart& block) const {
    return centred({stack(
        {toLatex(block.caption, kPage), toTikz(pictureOf(block, language), {kTextWidth, 500}, 0.75)})});
  }

  std::string operator()(const Plots& block) const {
    std::vector<std::string> boxes;
    for (const Plot& plot : block.plots)
      boxes.push_back(captioned(toTikz(pictureOf(plot), {210, 250}), plot.caption, 210));
    return centred(boxes);
  }

  std::string operator()(const Gallery& block) const {
    const std::size_t count = std::min(block.items.size(), kMostInGallery);
    const double width = count == 1 ? kTextWidth : count <= 4 ? 210 : 100;
    std::vector<std::string> boxes;
    for (std::size_t i = 0; i < count; ++i) {
      const Gallery::Item& item = block.items[i];
      const bool small = item.figure.diagram && item.figure.diagram->size() <= 8;
      // A little is spare, since TeX sets the labels a few points wider than they were measured.
      const Point room{width - 8, count > 4 ? 90.0 : small ? 140.0 : 280.0};
      boxes.push_back(captioned(graphOf(item.figure, language, room), toned(item.caption, item.tone), width));
    }
    const auto left = static_cast<int>(block.items.size() - count);
    return centred(boxes) + (left > 0 ? note(say(language, "export.lines-cut", {left})) + "\n\n" : "");
  }

  static std::string captioned(const std::string& picture, const Text& caption, double width) {
    return "\\parbox{" + shortNumber(width) + "pt}{\\centering\\small\n" + picture + "\\par\n" +
           toLatex(caption, kPage) + "}";
  }
};

}  // namespace

std::string toLatex(const std::vector<Block>& blocks, Language language) {
  std::string out;
  for (const Block& block : blocks) {
    // After a blank line, TeX would set an empty line of text above the display.
    if (std::holds_alternative<Derivation>(block) && out.ends_with("\n\n")) out.pop_back();
    out += std::visit(LatexWriter{language}, block);
  }
  return out;
}

std::string latexFigure(const Figure& figure, Language language) {
  const std::string graph = graphOf(figure, language, {kTextWidth, 400});
  return graph.empty() ? "" : centred({graph});
}

std::string latexDocument(const Text& title, std::string_view body, Language language) {
  const std::string heading =
      title.empty() ? "" : R"({\Large\bfseries\boldmath\raggedright )" + toLatex(title, kPage) + "\\par}\n\n";
  LatexFrame frame;
  const std::string text = frame.set(heading + std::string(body));
  return frame.opening(language) + text + std::string(LatexFrame::kClosing);
}

/// Hangul, kana and Chinese characters come from kotex; every other one beyond Latin-1 goes in \bbchar.
std::string LatexFrame::set(std::string_view piece) {
  std::string out;
  for (std::size_t offset = 0; offset < piece.size();) {
    const char32_t c = nextCodePoint(piece, offset);
    const bool cjk =
        (c >= 0xAC00 && c <= 0xD7A3) || (c >= 0x3041 && c <= 0x318E) || (c >= 0x4E00 && c <= 0x9FFF);
    korean_ = korean_ || cjk;
    if (cjk || c <= 0xFF || std::u32string_view(U"–—‘’“”").contains(c)) {
      out += encodeUtf8(c);
    } else {
      otherScripts_ = true;
      const std::string code = cssColour(c).substr(c > 0xFFFF ? 1 : 3);
      out += "\\bbchar{" + encodeUtf8(c) + "}{" + code.substr(0, code.size() / 2) + "}{" +
             code.substr(code.size() / 2) + "}";
    }
  }
  return out;
}

std::string LatexFrame::opening(Language language) const {
  std::string out(kPreamble);
  for (int tone = 0; tone < kToneCount; ++tone) out += latexColourDefinitions(static_cast<Tone>(tone));
  if (otherScripts_) out += kOtherScripts;
  if (korean_) out += "\\usepackage{kotex}\n";
  if (language == Language::Korean) out += "\\linespread{1.15}\n";
  return out + "\\begin{document}\n\n";
}

}  // namespace bayesball
