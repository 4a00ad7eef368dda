#include <gtest/gtest.h>

#include <fstream>
#include <sstream>

#include "core/base/strings.h"
#include "core/export/excerpt.h"
#include "core/export/exports.h"
#include "core/export/handout.h"
#include "core/export/measure.h"
#include "core/export/picture.h"
#include "core/formats/examples.h"
#include "core/graph/drawing.h"
#include "core/model/question.h"
#include "core/scene/authoring.h"
#include "core/scene/narrator.h"
#include "core/scene/numbers.h"
#include "tests/support/diagrams.h"
#include "tests/support/models.h"
#include "tests/support/read_scene.h"
#include "tests/support/tex.h"

namespace bayesball {
namespace {

constexpr Language kEnglish = Language::English;
constexpr std::string_view kAwkwardNames[] = {"a_b%", "<b>",  "$x",        "\\input", "|",
                                              "αβ",   "알람", "[1]{#&^~}", "Жук🙂"};

int occurrences(std::string_view text, std::string_view piece) {
  int count = 0;
  for (std::size_t at = 0; (at = text.find(piece, at)) != std::string_view::npos; at += piece.size()) ++count;
  return count;
}

/// A chain in which the awkward names are also the states, the labels and the title.
Network awkwardNetwork() {
  Network network;
  network.title.text = "\\end{document} <script> *a*";
  for (const std::string_view name : kAwkwardNames) {
    const NodeId node =
        addVariable(network, {std::string(name), {std::string(name), "--"}, {}, {"#" + std::string(name)}});
    if (node > 0) network.dag.addEdge(node - 1, node);
    setTable(network, node, node == 0 ? std::vector{0.3, 0.7} : std::vector{0.1, 0.9, 0.6, 0.4});
  }
  return network;
}

std::unique_ptr<Walkthrough> opened(Network model, std::string view, Language language) {
  Params question = withModelQuestion({}, model);
  auto walkthrough =
      reading::Student(std::move(model), std::move(view), std::move(question), language).open().value();
  finishWork(*walkthrough);
  return walkthrough;
}

Figure markedFigure() {
  Document document;
  setModel(document, loadExample("regression").value());
  Figure figure = plainFigure(document.model);
  const Edge edge = edgesOf(*document.model).back();
  figure.nodes[edge.from] = {.tone = Tone::Asked, .ringed = true, .caption = "from"};
  figure.nodes[edge.to] = {.shaded = true, .caption = "observed"};
  figure.edges.push_back({.edge = edge, .trail = true});
  figure.ball = {edge.from, edge.to, Ball::Outcome::Bounces, "bounces back"};
  return figure;
}

TEST(Latex, WritesFormulasAsOneWouldTypeThem) {
  EXPECT_EQ(toLatex(parseMath("\\sum_{x_1} P(x_1) P(x_2 | x_1)")),
            R"(\sum_{x_{1}} P(x_{1})\,P(x_{2} \mid x_{1}))");
  EXPECT_EQ(toLatex(parseMath("(\\frac{1}{2}) \\approx \\mu")), R"(\left(\frac{1}{2}\right) \approx \mu)");
  EXPECT_EQ(toLatex(parseMath("a \\indep b")), R"(a \mathrel{{\perp\mkern-10mu\perp}} b)");
  EXPECT_EQ(toLatex(math::decimal(3e-12)), R"(3 \times {10}^{{-}12})");
  EXPECT_EQ(toLatex(math::struck(nameFormula("σ²"))), R"(\cancel{\sigma^{2}})");
}

TEST(Exports, AGraphIsSpreadUntilItsLabelsClearTheArrows) {
  const Picture picture = pictureOf(opened(example("controls"), "adjust", kEnglish)->scene(0, {}), kEnglish);
  int labels = 0;
  for (const Primitive& label : picture.shapes) {
    if (plainText(label.text) != "Low blood pressure") continue;
    ++labels;
    const Box box = Picture{{label}}.bounds();
    const double y = label.points[0].y;
    for (const Primitive& line : picture.shapes) {
      EXPECT_FALSE(line.arrow &&
                   segmentsCross(line.points[0], line.points[1], {box.low.x + 12, y}, {box.high.x - 12, y}));
    }
  }
  EXPECT_EQ(labels, 1);
}

TEST(Exports, NamesStayText) {
  const Text text = Text("a_b% <b> $x \\input|") + math::name("$x|μ");
  EXPECT_EQ(toLatex(text),
            R"(a\_b\% \textless{}b\textgreater{} \textdollar{}x \textbackslash{}input\textbar{})"
            R"(\(\textit{\textdollar{}x\textbar{}}{\mu}\))");
  EXPECT_EQ(toMarkdown(text), R"(a\_b% &lt;b\> \$x \\input\|$\textit{\textdollar{}x\textbar{}}{\mu}$)");
  EXPECT_EQ(printMarkup(toHtml(text)), R"(<span>a_b% &lt;b&gt; $x \input|<math><mi>$x|μ</mi></math></span>)");
  EXPECT_EQ(printMarkup(withAttribute(element("p"), "title", "\"><\x01")),
            R"(<p title="&quot;&gt;&lt; "></p>)");
  EXPECT_EQ(toMarkdown({Paragraph{"- a"}, Paragraph{"1. b"}}, kEnglish), "\\- a\n\n1\\. b\n\n");
}

TEST(Exports, NoWholeDocumentLetsANameThrough) {
  const auto walkthrough = opened(awkwardNetwork(), "factorize", kEnglish);
  const Scene scene = walkthrough->scene(walkthrough->stepCount() - 1, {});
  for (const std::string& markup :
       {printMarkup(toSvg(scene.figure, kEnglish)), printMarkup(textVersion(scene, kEnglish))}) {
    EXPECT_FALSE(markup.contains("<b>"));
    EXPECT_TRUE(markup.contains("&lt;b&gt;"));
    EXPECT_TRUE(markup.contains("알람"));
  }
  const std::string latex = solutionAsLatex(*walkthrough, kEnglish);
  EXPECT_EQ(occurrences(latex, "\\end{document}"), 1);
  for (const std::string& text :
       {latex, toTikz(scene.figure, kEnglish), solutionAsMarkdown(*walkthrough, kEnglish)}) {
    for (const char* raw : {"<b>", "{\\input", " \\input", "a_b%", "<script>"})
      EXPECT_FALSE(text.contains(raw)) << raw;
  }
}

TEST(Exports, LongFormulasBreakAndLoseNothing) {
  Formula product = math::row({math::relation("=")});
  for (int i = 0; i < 40; ++i)
    product += math::probability(nameFormula("x" + std::to_string(i)), math::symbol("y"));
  const std::vector<Formula> lines = brokenLines(product, 30);
  std::size_t parts = 0;
  for (const Formula& line : lines) {
    EXPECT_LE(widthOf(line), 30.001);
    parts += line.children.size();
  }
  EXPECT_EQ(parts, 41);
  const Formula fraction = math::fraction(product, math::symbol("Z"));
  EXPECT_TRUE(toLatex({Derivation{{{{}, fraction}}}}, kEnglish).contains("\\begin{gathered}"));
}

TEST(Exports, LongTablesAreCutAndSaySo) {
  int made = 0;
  Table table{.header = std::vector<Cell>(40, {"h"}), .rowCount = 1'000'000};
  table.row = [&made](std::size_t) { return std::vector<Cell>(40, {++made}); };
  const std::vector<Block> blocks{Tables{{table}}};
  for (const std::string& text :
       {toLatex(blocks, kEnglish), toMarkdown(blocks, kEnglish), printMarkup(toHtml(blocks, kEnglish))})
    EXPECT_TRUE(text.contains("The first 32 of 1,000,000 rows. Only 16 of the 40 columns are shown."));
  EXPECT_EQ(made, 3 * 32);
}

TEST(Figures, ABitmapsLitPixelIsOutlined) {
  const Picture picture = pictureOf(Bitmaps::Bitmap{.width = 2, .ink = {0, 0, 0, 0}, .lit = {2}});
  ASSERT_EQ(picture.shapes.size(), 2U);  // The outline, and the frame.
  EXPECT_EQ(picture.shapes[0].points[0].x, 50);
  EXPECT_EQ(picture.shapes[0].points[0].y, 150);
}

TEST(Figures, ShowEveryMark) {
  const Figure figure = markedFigure();
  const std::string svg = printMarkup(toSvg(figure, kEnglish));
  const auto edgeCount = static_cast<int>(edgesOf(*figure.diagram->model).size());
  EXPECT_EQ(occurrences(svg, "<polygon"), edgeCount);
  for (const char* piece :
       {"#b9bdc7", "#0b62c4", "stroke=\"#ffe8b8\"", ">bounces back<", "stroke-dasharray", "Plate N holds"})
    EXPECT_TRUE(svg.contains(piece)) << piece;
  const std::string tikz = toTikz(figure, kEnglish);
  EXPECT_EQ(occurrences(tikz, ") -- (n"), edgeCount);
  for (const char* piece :
       {"fill=bbobservedtint", "\\definecolor{bbasked}{HTML}{0B62C4}", "{bounces back}", "{\\(N\\)}"})
    EXPECT_TRUE(tikz.contains(piece)) << piece;
  EXPECT_EQ(toSvg(Figure(), kEnglish).tag, "svg");
  EXPECT_EQ(latexFigure(plainFigure(std::make_shared<const Network>()), kEnglish), "");
}

std::vector<Markup> childrenOf(const Markup& markup, std::string_view tag) {
  std::vector<Markup> children = markup.children;
  std::erase_if(children, [&](const Markup& child) { return child.tag != tag; });
  return children;
}

std::string attributeOf(const Markup& markup, std::string_view name) {
  for (const auto& [own, value] : markup.attributes) {
    if (own == name) return value;
  }
  return {};
}

std::vector<Point> pointsOf(const Markup& markup) {
  std::istringstream text(attributeOf(markup, "points"));
  std::vector<Point> points;
  char comma = 0;
  for (Point point; text >> point.x >> comma >> point.y;) points.push_back(point);
  return points;
}

TEST(Diagrams, InSvgEachOutlineHasItsShapeAndOnlyArrowsHaveHeads) {
  const Markup svg = toSvg(cycleOfShapes(), kEnglish);
  const std::vector<Markup> rects = childrenOf(svg, "rect");
  ASSERT_EQ(rects.size(), 4U);  // The paper, a, s and k.
  const auto size = [&](int rect, const char* name) { return std::stod(attributeOf(rects[rect], name)); };
  for (const int rect : {1, 2, 3}) EXPECT_EQ(size(rect, "width"), size(rect, "height")) << rect;
  EXPECT_EQ(2 * size(1, "rx"), size(1, "width"));
  EXPECT_LT(10 * size(2, "rx"), size(2, "width"));
  EXPECT_EQ(2 * size(3, "rx"), size(3, "width"));
  EXPECT_LT(4 * size(3, "width"), size(1, "width"));
  EXPECT_EQ(attributeOf(rects[3], "fill"), attributeOf(rects[3], "stroke"));

  EXPECT_EQ(childrenOf(svg, "polyline").size(), 4U);
  const std::vector<Markup> polygons = childrenOf(svg, "polygon");
  ASSERT_EQ(polygons.size(), 4U);  // Three arrowheads, and d.
  for (const int head : {0, 1, 2}) ASSERT_EQ(pointsOf(polygons[head]).size(), 3U);
  const std::vector<Point> corners = pointsOf(polygons[3]);
  ASSERT_EQ(corners.size(), 4U);
  const Point top = corners[0];
  const Point right = corners[1];
  EXPECT_GT(right.x, top.x);
  EXPECT_GT(right.y, top.y);
  EXPECT_LT(distance(corners[2], {top.x, (2 * right.y) - top.y}), 0.05);
  EXPECT_LT(distance(corners[3], {(2 * top.x) - right.x, right.y}), 0.05);
  // The arrow from above ends on the top corner. That to the upper left starts half way along a side.
  EXPECT_LT(distance(pointsOf(polygons[1])[0], top), 0.05);
  const Point side{(top.x + corners[3].x) / 2, (top.y + corners[3].y) / 2};
  EXPECT_LT(distance(pointsOf(childrenOf(svg, "polyline").at(2)).at(0), side), 0.05);
  for (const char* name : {">a<", ">s<", ">d<", ">k<"})
    EXPECT_EQ(occurrences(printMarkup(svg), name), 1) << name;
}

TEST(Diagrams, InTikzEachOutlineHasItsShapeAndOnlyArrowsHaveHeads) {
  const std::string tikz = toTikz(cycleOfShapes(), kEnglish);
  const auto lineWith = [&](std::string_view piece) {
    EXPECT_EQ(occurrences(tikz, piece), 1) << piece << " in\n" << tikz;
    for (const std::string_view line : split(tikz, '\n')) {
      if (line.contains(piece)) return line;
    }
    return std::string_view();
  };
  EXPECT_TRUE(lineWith("(n0) at").contains("circle"));
  EXPECT_TRUE(lineWith("(n1) at").contains("rounded corners"));
  EXPECT_TRUE(lineWith("(n2) at").contains("diamond"));
  EXPECT_TRUE(lineWith("(n3) at").contains("circle"));
  EXPECT_TRUE(lineWith("(n3) at").ends_with("{};"));  // The name of a dot stands beside it.
  for (const char* arrow : {"(n0) -- (n1)", "(n1) -- (n2)", "(n2) -- (n0)"})
    EXPECT_TRUE(lineWith(arrow).contains("-{Triangle")) << arrow;
  EXPECT_FALSE(lineWith("(n3) -- (n0)").contains("-{Triangle"));
  EXPECT_TRUE(lineWith("shapes.geometric").starts_with("% \\usetikzlibrary"));
}

TEST(Diagrams, InWordsALineIsNoArrow) {
  std::vector<std::string> lines;
  for (const Text& line : graphInWords(cycleOfShapes(), kEnglish)) lines.push_back(plainText(line));
  EXPECT_EQ(lines, (std::vector<std::string>{"Nodes: a, s, d, k", "Edges: a → s, s → d, d → a, k — a",
                                             "d: Decide", "k: fixed parameter"}));
}

TEST(TextVersion, HasTheGraphTheFormulasAndTheTables) {
  const auto walkthrough = opened(loadExample("lateness").value(), "marginalize", kEnglish);
  const auto html = [&](int step) {
    return printMarkup(textVersion(walkthrough->scene(step, {}), kEnglish));
  };
  for (const char* piece : {">→</mo>", "Oversleep"}) EXPECT_TRUE(html(0).contains(piece)) << piece;
  for (const char* piece : {"<munder><mo>∑</mo>", "<table>", "0.6448"})
    EXPECT_TRUE(html(walkthrough->stepCount() - 1).contains(piece)) << piece;
}

TEST(TextVersion, NamesAFoldedNodeByTheFactorThatItLeft) {
  const auto walkthrough = opened(loadExample("lateness").value(), "marginalize", kEnglish);
  std::string words;
  for (const Text& line : graphInWords(walkthrough->scene(3, {}).figure, kEnglish))
    words += plainText(line) + "\n";
  for (const char* piece : {"f1, X2, X3, X4", "f1 — X2", "f1: a factor left by a sum; X1 summed out"})
    EXPECT_TRUE(words.contains(piece)) << words;
}

TEST(TextVersion, GivesTheBallsRulesByTheirCaptionsAlone) {
  const auto walkthrough = opened(loadExample("chain").value(), "separate", kEnglish);
  for (const std::string& words : {printMarkup(textVersion(walkthrough->scene(0, {}), kEnglish)),
                                   solutionAsMarkdown(*walkthrough, kEnglish)}) {
    EXPECT_TRUE(words.contains("bounces back to parents"));
    EXPECT_EQ(occurrences(words, "Nodes:"), 1);
  }
}

TEST(Solution, StrikesTheRowsThatDisagreeWithTheEvidence) {
  const auto walkthrough =
      opened(model("a, b {no, yes}; a -> b; P(a = yes) = 0.3; P(b = yes | a) = 0.25, 0.6; "
                   "question targets=\"a\" evidence=\"b=yes\""),
             "marginalize", kEnglish);
  const std::string markdown = solutionAsMarkdown(*walkthrough, kEnglish);
  EXPECT_TRUE(markdown.contains("| ~~no~~ | ~~no~~ | ~~0.75~~ |\n| no | yes | 0.25 |")) << markdown;
  EXPECT_EQ(occurrences(solutionAsLatex(*walkthrough, kEnglish), R"(\(\cancel{\text{)"), 6);
  EXPECT_EQ(occurrences(printMarkup(textVersion(walkthrough->scene(1, {}), kEnglish)), "<s>"), 6);
}

TEST(Solution, HasEverySentenceAndSaysEachLineOnce) {
  const auto walkthrough = opened(loadExample("lateness").value(), "marginalize", kEnglish);
  const std::string markdown = solutionAsMarkdown(*walkthrough, kEnglish);
  for (int step = 0; step < walkthrough->stepCount(); ++step)
    EXPECT_TRUE(markdown.contains(toMarkdown(walkthrough->scene(step, {}).sentence))) << step;
  EXPECT_EQ(occurrences(markdown, R"(\sum_{x_{1}, x_{2}, x_{3}} P(x_{1})"), 1);
  EXPECT_TRUE(markdown.contains("0.6448"));
}

TEST(Tex, CompilesAwkwardNamesInKorean) {
  if (!hasTex()) GTEST_SKIP() << "TeX Live is not installed; docs/instructors/exports.md lists the packages";
  Network network = awkwardNetwork();
  network.question["evidence"] = writeEvidence(network, {{1, 1}});
  const std::string solution =
      solutionAsLatex(*opened(network, "marginalize", Language::Korean), Language::Korean);
  EXPECT_TRUE(solution.contains(R"(\cancel{\text{)"));
  expectCompiles("names", solution);
  for (const auto& [name, figure] :
       {std::pair("figure", markedFigure()), std::pair("diagram", cycleOfShapes())}) {
    const std::string tikz = toTikz(figure, kEnglish);
    std::string preamble = "\\documentclass{article}\\usepackage[landscape]{geometry}\n";
    for (const std::string_view line : split(tikz, '\n'))
      preamble += line.starts_with("% ") ? line.substr(2) : "";
    expectCompiles(name, preamble + "\\begin{document}\n" + tikz + "\\end{document}\n");
  }
}

// Takes minutes. docs/development.md says how to run it.
TEST(Tex, DISABLED_CompilesEveryView) {
  ASSERT_TRUE(hasTex());
  for (const View* view : views()) {
    for (const auto& [example, language] :
         {std::pair("lateness", kEnglish), std::pair("asia", Language::Korean)}) {
      const auto walkthrough = opened(loadExample(example).value(), std::string(view->id), language);
      const std::string name = std::string(view->id) + "-" + example;
      expectCompiles(name, solutionAsLatex(*walkthrough, language));
      std::ofstream("build/exports/" + name + ".md") << solutionAsMarkdown(*walkthrough, language);
      std::ofstream("build/exports/" + name + ".svg")
          << printMarkup(toSvg(walkthrough->scene(walkthrough->stepCount() / 2, {}).figure, language));
    }
  }
}

}  // namespace
}  // namespace bayesball
