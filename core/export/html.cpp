#include <algorithm>
#include <utility>

#include "core/export/excerpt.h"
#include "core/export/exports.h"
#include "core/export/handout.h"
#include "core/export/latex.h"
#include "core/export/mathml.h"
#include "core/export/measure.h"
#include "core/export/picture.h"
#include "core/scene/pair.h"
#include "core/scene/palette.h"

namespace bayesball {
namespace {

/// The text version is rebuilt at every step, so it keeps to this many equations, graphs or blocks in a row.
constexpr std::size_t kMostInText = 60;

/// It holds no character that `printMarkup` would escape.
constexpr std::string_view kPageStyle =
    "body{font:11pt/1.5 Georgia,'Noto Serif KR',serif;color:#1d2433;max-width:46em;margin:2em auto;padding:0 "
    "1em;"
    "word-break:keep-all;overflow-wrap:break-word;print-color-adjust:exact}"
    "h1,h2,h3{line-height:1.2;break-after:avoid}svg{max-width:100%;max-height:8cm;height:auto}"
    "table{border-collapse:collapse;break-inside:avoid}caption{white-space:nowrap}"
    "th,td{padding:.15em .7em;text-align:right;border-bottom:1px solid #d5d8de;font-weight:normal}"
    "th{border-color:#1d2433}.prose th,.prose td{text-align:left}mark{background:none;font-weight:bold}"
    ".row{display:flex;flex-wrap:wrap;gap:1em;align-items:center;margin:.8em 0}"
    "figure{margin:0;text-align:center;break-inside:avoid}.equations p{margin:.5em 0 .5em 2em}"
    ".struck{background:linear-gradient(to top left,#0000 47%,currentColor 48% 52%,#0000 53%)}"
    ".note{font-size:90%;color:#5a6272}.callout{padding:.4em .8em;border-left:3px solid}"
    ".new-page{break-before:page}.together{break-inside:avoid}"
    "@media print{body{margin:0;max-width:none}}";

Markup paragraph(const Text& text, const char* style = nullptr) {
  Markup html = toHtml(text);
  html.tag = "p";
  return style == nullptr ? html : withAttribute(std::move(html), "class", style);
}

Markup division(const char* style) { return withAttribute(element("div"), "class", style); }

Markup listOf(const std::vector<Text>& lines) {
  Markup list = element("ul");
  for (const Text& line : lines) list.children.push_back(element("li", {toHtml(line)}));
  return list;
}

Markup rowOf(const std::vector<Cell>& cells, bool header) {
  Markup row = element("tr");
  for (const Cell& cell : cells) {
    Markup content = toHtml(cell.text);
    if (cell.chosen) content.tag = "mark";
    if (cell.struck) content = element("s", {std::move(content)});
    const std::string name = header ? plainText(cell.text) : "";
    // A column's name is computed from its header's words, among which MathML does not count.
    if (!name.empty() &&
        std::ranges::any_of(cell.text.spans, [](const Span& span) { return !span.formula.empty(); }))
      content = withAttribute(withAttribute(std::move(content), "role", "math"), "aria-label", name);
    Markup html = element("td", {std::move(content)});
    if (!name.empty()) html = {"th", {{"scope", "col"}}, {}, std::move(html.children)};
    if (cell.fill != Tone::Plain)
      html = withAttribute(std::move(html), "class", "fill-" + toneName(cell.fill));
    row.children.push_back(std::move(html));
  }
  return row;
}

/// Appends the HTML of each block. With `pictures` graphs and plots are drawn; without, they are described.
class HtmlWriter {
 public:
  HtmlWriter(Language language, bool pictures) : language_(language), pictures_(pictures) {}

  void write(const std::vector<Block>& blocks, Markup& parent) const {
    const std::size_t count = shown(blocks.size(), 4 * kMostInText);
    for (std::size_t i = 0; i < count; ++i) {
      Markup html = std::visit([this](const auto& block) { return this->of(block); }, blocks[i]);
      if (!html.children.empty()) parent.children.push_back(std::move(html));
    }
    noteCut(blocks.size() - count, parent);
  }

 private:
  std::size_t shown(std::size_t count, std::size_t most = kMostInText) const {
    return pictures_ ? count : std::min(count, most);
  }

  void noteCut(std::size_t count, Markup& parent) const {
    if (count > 0)
      parent.children.push_back(
          paragraph(say(language_, "export.lines-cut", {static_cast<int>(count)}), "note"));
  }

  static Markup of(const Controls&) { return {}; }
  static Markup of(const Tiles&) { return {}; }

  static Markup of(const Paragraph& block) {
    Text text = block.style == Paragraph::Style::Heading ? bold(block.text) : block.text;
    if (!block.badge.empty()) text += " " + toned("(" + block.badge + ")", block.tone);
    if (block.style == Paragraph::Style::Callout)
      return paragraph(text, ("callout fill-" + toneName(block.tone)).c_str());
    return paragraph(text, block.style == Paragraph::Style::Note ? "note" : nullptr);
  }

  Markup of(const Derivation& block) const {
    Markup html = division("equations");
    // The newest lines are the ones that matter.
    const std::size_t skipped = block.lines.size() - shown(block.lines.size());
    noteCut(skipped, html);
    Derivation part{{block.lines.begin() + static_cast<std::ptrdiff_t>(skipped), block.lines.end()}};
    for (Equation& line : pictures_ ? brokenLines(part) : std::move(part.lines))
      html.children.push_back(
          element("p", {toMathMl(math::row({std::move(line.left), std::move(line.right)}), true)}));
    return html;
  }

  Markup of(const Table& table) const {
    const Excerpt excerpt = excerptOf(table, language_);
    Markup html = element("table");
    if (table.prose) html.attributes.emplace_back("class", "prose");
    if (!table.caption.empty()) html.children.push_back(element("caption", {toHtml(table.caption)}));
    if (!excerpt.header.empty()) html.children.push_back(element("thead", {rowOf(excerpt.header, true)}));
    html.children.push_back(element("tbody"));
    for (const std::vector<Cell>& row : excerpt.rows)
      html.children.back().children.push_back(rowOf(row, false));
    return excerpt.note.empty() ? html : element("div", {std::move(html), paragraph(excerpt.note, "note")});
  }

  Markup of(const Tables& block) const {
    Markup html = division("row");
    const std::size_t count = shown(block.tables.size(), kMostInText / 3);
    for (std::size_t i = 0; i < count; ++i) {
      if (!block.tables[i].joiner.empty()) html.children.push_back(paragraph(block.tables[i].joiner));
      html.children.push_back(of(block.tables[i]));
    }
    noteCut(block.tables.size() - count, html);
    return html;
  }

  Markup of(const BarChart& block) const { return of(tableOf(block)); }
  Markup of(const Mixtures& block) const { return of(tableOf(block)); }
  Markup of(const Lottery& block) const { return of(tableOf(block, language_)); }
  Markup of(const Swarm& block) const { return of(tableOf(block, language_)); }
  Markup of(const Sieves& block) const { return of(tableOf(block, language_)); }

  Markup of(const Plots& block) const {
    Markup html = division("row");
    for (const Plot& plot : block.plots)
      html.children.push_back(pictures_ ? captioned(toSvg(pictureOf(plot)), plot.caption)
                                        : paragraph(inPlaceOf(plot, language_)));
    return html;
  }

  Markup of(const Bitmaps& block) const {
    if (!pictures_) return of(tablesOf(block));
    Markup html = division("row");
    for (const Bitmaps::Bitmap& bitmap : block.bitmaps)
      html.children.push_back(captioned(toSvg(pictureOf(bitmap)), bitmap.caption));
    return html;
  }

  Markup of(const Gallery& block) const {
    Markup html = division("row");
    const std::size_t count = shown(block.items.size());
    for (std::size_t i = 0; i < count; ++i) {
      const Gallery::Item& item = block.items[i];
      if (!pictures_ && isSketch(item.figure)) {
        html.children.push_back(paragraph(toned(item.caption, item.tone)));
        continue;
      }
      Markup graph = pictures_ ? toSvg(item.figure, language_) : listOf(graphInWords(item.figure, language_));
      if (pictures_ && count > 1)
        graph.attributes.emplace_back("style", count == 2 ? "max-width:7cm;max-height:6cm" : "max-width:4cm");
      html.children.push_back(captioned(std::move(graph), toned(item.caption, item.tone)));
    }
    noteCut(block.items.size() - count, html);
    return html;
  }

  static Markup captioned(Markup content, const Text& caption) {
    Markup figure = element("figure", {std::move(content)});
    if (!caption.empty()) figure.children.push_back(element("figcaption", {toHtml(caption)}));
    return figure;
  }

  Language language_;
  bool pictures_;
};

/// A group and not a section with a heading: a widget cannot know its place in the host page's outline.
Markup group(const Text& title) {
  if (title.empty()) return element("div");
  return {"div", {{"role", "group"}, {"aria-label", plainText(title)}}, {}, {paragraph(bold(title))}};
}

}  // namespace

Markup toHtml(const std::vector<Block>& blocks, Language language) {
  Markup html = element("div");
  HtmlWriter(language, true).write(blocks, html);
  return html;
}

Markup textVersion(const Scene& scene, Language language) {
  Markup html = withAttribute(element("div"), "lang", std::string(languageTag(language)));
  if (!scene.question.empty()) html.children.push_back(paragraph(scene.question));
  const std::span<const Panel> pair = pairOf(scene);
  if (const std::vector<Text> lines = graphInWords(scene.figure, language); !lines.empty() && pair.empty()) {
    html.children.push_back(group(say(language, "export.graph")));
    html.children.back().children.push_back(listOf(lines));
  }
  for (const Panel& panel : scene.panels) {
    Markup part = group(panel.title);
    if (!panel.formula.empty()) part.children.push_back(paragraph(panel.formula));
    const std::size_t titled = part.children.size();
    if (!pair.empty() && (&panel == &pair.front() || &panel == &pair.back()))
      part.children.push_back(
          listOf(graphInWords(&panel == &pair.front() ? scene.figure : scene.twin, language)));
    HtmlWriter(language, false).write(panel.blocks, part);
    // A panel of nothing but controls has nothing to say here.
    if (part.children.size() > titled) html.children.push_back(std::move(part));
  }
  return html;
}

std::string htmlOpening(const Text& title, Language language) {
  std::string style(kPageStyle);
  for (int index = 1; index < kToneCount; ++index) {
    const auto tone = static_cast<Tone>(index);
    const ToneColours colours = coloursOf(tone, false);
    style += ".tone-" + toneName(tone) + "{color:" + cssColour(colours.ink) + "}.fill-" + toneName(tone) +
             (tone == Tone::Muted ? "{color:" + cssColour(colours.ink)
                                  : "{background:" + cssColour(colours.tint)) +
             "}";
  }
  const Markup head =
      element("head", {{"meta", {{"charset", "utf-8"}}, {}, {}},
                       {"meta", {{"name", "viewport"}, {"content", "width=device-width"}}, {}, {}},
                       element("title", {textNode(title.empty() ? "Bayesball" : plainText(title))}),
                       element("style", {textNode(std::move(style))})});
  return "<!DOCTYPE html>\n<html lang=\"" + std::string(languageTag(language)) + "\">" + printMarkup(head) +
         "<body><main>";
}

}  // namespace bayesball
