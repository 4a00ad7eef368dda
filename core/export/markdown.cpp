#include <algorithm>

#include "core/base/strings.h"
#include "core/export/excerpt.h"
#include "core/export/exports.h"
#include "core/export/handout.h"
#include "core/export/latex.h"

namespace bayesball {
namespace {

std::string escaped(std::string_view words) {
  std::string out;
  for (const char c : words) {
    // Every dialect reads entities, and not every one a backslash before these.
    if (c == '<' || c == '&') {
      out += c == '<' ? "&lt;" : "&amp;";
      continue;
    }
    if (std::string_view("\\`*_{}[]>#|$~^@").contains(c)) out += '\\';
    out += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
  }
  return out;
}

/// A paragraph that cannot be taken for a list, a rule or code.
std::string markdownParagraph(const Text& text) {
  std::string line(trim(toMarkdown(text)));
  const std::size_t mark = line.find_first_not_of("0123456789");
  if (mark != std::string::npos && std::string_view(mark == 0 ? "-+=" : ".)").contains(line[mark]))
    line.insert(mark, "\\");
  return line.empty() ? "" : line + "\n\n";
}

std::string markdownRow(const std::vector<Cell>& cells) {
  std::string out = "|";
  for (const Cell& cell : cells) {
    const std::string text = toMarkdown(cell.chosen ? bold(cell.text) : cell.text);
    out += " " + (cell.struck && !text.empty() ? "~~" + text + "~~" : text) + " |";
  }
  return out + "\n";
}

struct MarkdownWriter {
  Language language;

  std::string operator()(const Controls&) const { return {}; }
  std::string operator()(const Tiles&) const { return {}; }

  std::string operator()(const Paragraph& block) const {
    Text text = block.style == Paragraph::Style::Heading ? bold(block.text) : block.text;
    if (!block.badge.empty()) text += " (" + block.badge + ")";
    return (block.style == Paragraph::Style::Callout ? "> " : "") + markdownParagraph(text);
  }

  std::string operator()(const Derivation& block) const {
    return block.lines.empty()
               ? ""
               : "$$\n\\begin{aligned}\n" + alignedLines(block, {}) + "\n\\end{aligned}\n$$\n\n";
  }

  std::string operator()(const Tables& block) const {
    std::string out;
    for (const Table& table : block.tables) {
      Excerpt excerpt = excerptOf(table, language);
      if (excerpt.columns == 0) continue;
      excerpt.header.resize(excerpt.columns);
      out += markdownParagraph(table.joiner) + markdownParagraph(table.caption) +
             markdownRow(excerpt.header) + "|";
      for (std::size_t i = 0; i < excerpt.columns; ++i) out += table.prose ? " --- |" : " --: |";
      out += "\n";
      for (const std::vector<Cell>& row : excerpt.rows) out += markdownRow(row);
      out += "\n" + markdownParagraph(excerpt.note);
    }
    return out;
  }

  std::string operator()(const BarChart& block) const { return (*this)(Tables{{tableOf(block)}}); }

  std::string operator()(const Sieves& block) const { return (*this)(Tables{{tableOf(block, language)}}); }

  std::string operator()(const Mixtures& block) const { return (*this)(Tables{{tableOf(block)}}); }
  std::string operator()(const Lottery& block) const { return (*this)(Tables{{tableOf(block, language)}}); }
  std::string operator()(const Swarm& block) const { return (*this)(Tables{{tableOf(block, language)}}); }
  std::string operator()(const Bitmaps& block) const { return (*this)(tablesOf(block)); }

  std::string operator()(const Plots& block) const {
    std::string out;
    for (const Plot& plot : block.plots) out += markdownParagraph(inPlaceOf(plot, language));
    return out;
  }

  std::string operator()(const Gallery& block) const {
    const std::size_t count = std::min(block.items.size(), kMostInGallery);
    std::string out;
    for (std::size_t i = 0; i < count; ++i) {
      out += markdownParagraph(block.items[i].caption);
      if (isSketch(block.items[i].figure)) continue;
      for (const Text& line : graphInWords(block.items[i].figure, language))
        out += "- " + toMarkdown(line) + "\n";
      out += "\n";
    }
    const auto left = static_cast<int>(block.items.size() - count);
    return left > 0 ? out + markdownParagraph(say(language, "export.lines-cut", {left})) : out;
  }
};

}  // namespace

std::string toMarkdown(const Text& text) {
  std::string out;
  for (std::size_t i = 0; i < text.spans.size();) {
    const bool strong = text.spans[i].bold;
    std::string run;
    for (; i < text.spans.size() && text.spans[i].bold == strong; ++i) {
      const Span& span = text.spans[i];
      run += escaped(span.words);
      // Two formulas that touch would make $$, which opens a display.
      if (!span.formula.empty()) run += (run.ends_with('$') ? " $" : "$") + toLatex(span.formula) + "$";
    }
    // Stars do not open or close emphasis beside a space.
    const std::string_view core = trim(run);
    if (strong && !core.empty()) {
      const auto start = static_cast<std::size_t>(core.data() - run.data());
      run.insert(start + core.size(), "**").insert(start, "**");
    }
    out += run;
  }
  return out;
}

std::string toMarkdown(const std::vector<Block>& blocks, Language language) {
  std::string out;
  for (const Block& block : blocks) out += std::visit(MarkdownWriter{language}, block);
  return out;
}

}  // namespace bayesball
