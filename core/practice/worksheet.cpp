#include "core/practice/worksheet.h"

#include <utility>
#include <vector>

#include "core/explain/export/exports.h"
#include "core/explain/export/handout.h"
#include "core/practice/problem.h"

namespace bayesball {
namespace {

constexpr int kDefaultCount = 10;
constexpr int kMostOnPaper = 1000;

/// A problem, or its worked answer.
struct Item {
  Text heading;
  Text text;
  Figure figure;
  std::vector<Block> blocks;
};

struct Sheet {
  Text heading;
  Text note;
  bool isKey = false;
  std::vector<Item> items;
};

Item itemFor(const Problem& problem, int number, bool isKey) {
  ProblemStatement statement = problem.statement();
  const Recipe& recipe = problem.exercise.recipe;
  Item item{problem.say("practice.problem", {number, problem.say("skill." + recipe.kind)}),
            std::move(statement.prompt), std::move(statement.figure), std::move(statement.blocks)};
  if (recipe.kind == "equivalence") {
    // On paper the two graphs stand side by side, each with its name.
    auto& graphs = std::get<Gallery>(item.blocks[0]).items;
    graphs.insert(graphs.begin(), Gallery::Item())->figure = std::exchange(item.figure, {});
    graphs[0].caption = statement.question;
  }
  if (!isKey) return item;
  Solution solution = problem.solution(problem.answerBy(Mistake::None));
  if (item.figure.network) item.figure = std::move(solution.reason.figure);
  item.blocks.emplace_back(
      paragraphOf(then(bold(problem.say("practice.answer-is", {solution.answer})), solution.reason.text)));
  item.blocks.insert(item.blocks.end(), solution.working.begin(), solution.working.end());
  return item;
}

std::string asHtml(const std::vector<Sheet>& sheets, Language language) {
  std::vector<Markup> body;
  for (const Sheet& sheet : sheets) {
    Markup page =
        element("section", {element("h2", {toHtml(sheet.heading)}), element("p", {toHtml(sheet.note)})});
    for (const Item& item : sheet.items) {
      Markup part =
          element("div", {element("h3", {toHtml(item.heading)}), element("p", {toHtml(item.text)})});
      if (item.figure.network) part.children.push_back(element("figure", {toSvg(item.figure, language)}));
      part.children.push_back(toHtml(item.blocks, language));
      if (!sheet.isKey) part.children.push_back(withAttribute(element("div"), "class", "answer-space"));
      page.children.push_back(withAttribute(std::move(part), "class", "together"));
    }
    body.push_back(body.empty() ? std::move(page) : withAttribute(std::move(page), "class", "new-page"));
  }
  return htmlDocument({}, std::move(body), language);
}

std::string asLatex(const std::vector<Sheet>& sheets, Language language) {
  std::string body;
  for (const Sheet& sheet : sheets) {
    body += "\\clearpage\n\\section*{" + toLatex(sheet.heading) + "}\n" + toLatex(sheet.note) + "\n\n";
    for (const Item& item : sheet.items) {
      // \filbreak moves a problem that would be split to the next page.
      body += "\\filbreak\n\\subsection*{" + toLatex(item.heading) + "}\n" + toLatex(item.text) + "\n\n";
      body += latexFigure(item.figure, language) + toLatex(item.blocks, language);
      body += sheet.isKey ? "\n" : "\n\\vspace*{2cm}\n\n";
    }
    body += "\\filbreak\n";
  }
  return latexDocument({}, body, language);
}

}  // namespace

Result<std::string> worksheet(const ProblemSet& set, const WorksheetOptions& options) {
  const Language language = options.language;
  const int count = set.count > 0 ? set.count : kDefaultCount;
  if (options.variants < 1 || options.variants > kMostVariants || options.variants * count > kMostOnPaper) {
    return fail(ErrorCode::InvalidQuestion, "practice.bad-variants",
                {std::to_string(kMostVariants), std::to_string(kMostOnPaper)});
  }
  ProblemSet counted = set;
  counted.count = count;
  std::vector<Sheet> sheets;
  for (const bool isKey : {false, true}) {
    if (options.part == (isKey ? WorksheetOptions::Part::Problems : WorksheetOptions::Part::Key)) continue;
    for (int variant = 0; variant < options.variants; ++variant) {
      Sheet sheet{say(language, isKey ? "practice.key-title" : "practice.sheet-title"),
                  isKey ? say(language, "practice.key-note", {std::to_string(set.seed), set.generator})
                        : say(language, "practice.name-line"),
                  isKey,
                  {}};
      if (options.variants > 1)
        sheet.heading = say(language, "practice.variant", {sheet.heading, variant + 1});
      for (int index = 0; index < count; ++index) {
        const Result<Exercise> exercise = makeExercise(recipeAt(counted, index, variant));
        if (!exercise) return std::unexpected(exercise.error());
        sheet.items.push_back(itemFor(*openProblem(*exercise, language), index + 1, isKey));
      }
      sheets.push_back(std::move(sheet));
    }
  }
  return options.format == WorksheetOptions::Format::Html ? asHtml(sheets, language)
                                                          : asLatex(sheets, language);
}

}  // namespace bayesball
