#include "core/lessons/lesson_pages.h"

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "core/base/strings.h"
#include "core/lessons/answers.h"
#include "core/lessons/display.h"
#include "core/lessons/expressions.h"
#include "core/lessons/lesson_list.h"
#include "core/lessons/lessons.h"
#include "core/lessons/step_problem.h"
#include "core/practice/posed_problem.h"
#include "core/practice/worked_trace.h"
#include "core/views/kit/blocks.h"
#include "core/views/kit/document_text.h"
#include "core/views/kit/refusal.h"

namespace bayesball::lessons {
namespace {

std::string numbered(std::string_view key, int step) { return std::string(key) + "-" + std::to_string(step); }

Control listButton(Language language) {
  return lockable(button("lesson-list", say(language, "lessons.all"), goToLesson(nullptr)));
}

/// For taking the lesson again, or for giving it to another class.
Control afreshButton(const Lesson& lesson, Language language) {
  return button(
      "lesson-afresh", say(language, "lessons.afresh"),
      [prefix = answersPrefix(lesson), place = placeKey(lesson)](Session& session, std::string_view) {
        eraseProgress(session, prefix, say(session.language, "keeping.answers-erased"));
        session.progress.erase(place);
        forgetWork(session.document);
        session.document.step = 0;
      });
}

Panel readingPanel(const Lesson& lesson, Text title, Language language) {
  return {.id = "lesson",
          .title = titleOf(lesson, language),
          .blocks = {heading(std::move(title))},
          .reading = true};
}

/// Leaves the lesson for `document`, and notes the way back in its question.
Control toolButton(Document document, Language language) {
  if (document.view == kGraphOnly) document = {document.model, "factorize", document.model->question, 0, {}};
  return lockable(button("lesson-tool",
                         say(language, "lessons.open-tool", {say(language, "view." + document.view)}),
                         [document](Session& session, std::string_view) {
                           const std::string place = placeText(session.document);
                           const Params question = std::exchange(session.document, document).question;
                           passNotation(question, session.document.question);
                           session.document.question[std::string(kWayBackKey)] = place;
                         }));
}

/// A step with text, and the view beside it.
class StepPage {
 public:
  StepPage(const OpenLesson& open, Page page)
      : lesson_(open.lesson),
        language_(open.context.language),
        index_(page.step),
        step_(stepFor(*lesson_, index_, studentKey(open.student))),
        opensStep_(page.trace == step_.first),
        shown_(documentOf(step_.display)) {
    const Params& question = open.context.question;
    const int predicted =
        step_.choices.empty() ? -1 : intParam(open.context.progress, answerKey(*lesson_, index_), -1);
    const int chosen = predicted < 0 ? -1 : intParam(question, numbered("choice", index_), predicted);
    if (chosen >= 0 && chosen < std::ssize(step_.choices)) chosen_ = &lesson_->steps[index_].choices[chosen];
    if (step_.live() && intParam(question, "try-step", -1) == index_) restore(param(question, "try"));
    if (shown_.model && shown_.view != kGraphOnly)
      passNotationInto(shown_.view, *shown_.model, question, shown_.question);
    shown_.step = chosen_ == nullptr ? page.trace : step_.revealed.value_or(page.trace);
  }

  Scene scene(const OpenLesson& open, std::string_view pick) const {
    if (open.shown.step != index_) {
      OpenedView opened = openDisplay(shown_, language_);
      if (!opened) return faultScene(atLine(opened.error(), step_.display.line).error(), language_);
      open.shown = {index_, std::move(*opened)};
    }
    const std::shared_ptr<const Walkthrough> view = open.shown.view;
    Scene scene;
    if (step_.live()) {
      scene = view->scene(std::min(shown_.step, view->stepCount() - 1), pick);
      wrapActions(scene, [page = *this](Action action) { return page.inside(std::move(action)); });
    } else {
      scene = traceScene(*view, shown_.step, pick);
    }
    holdView(scene, view);

    const bool predicting = !step_.choices.empty() && chosen_ == nullptr;
    showOnPage(scene, [&](const Panel& panel) {
      if (view->problem() || step_.display.view == kGraphOnly) return false;
      if (predicting && step_.revealed) return true;
      return step_.panels ? std::ranges::find(*step_.panels, panel.id) == step_.panels->end() : step_.asks();
    });
    // The text is read on a step's first page. On the others, a derivation may draw the page after it.
    for (Panel& panel : scene.panels) panel.followsEnd = panel.followsEnd && !opensStep_;
    scene.panels.insert(scene.panels.begin(), textPanel());
    if (predicting) {
      scene.sentence = say(language_, "lessons.predict");
    } else if (chosen_ != nullptr && (!step_.revealed || scene.sentence.empty())) {
      scene.sentence = say(language_, chosen_->right ? "lessons.go-on" : "lessons.go-on-wrong");
    } else if (scene.sentence.empty()) {
      scene.sentence = say(language_, "lessons.read-on");
    }
    Control tool = toolButton(shown_, language_);
    tool.enabled = !predicting;
    scene.controls.push_back(lessonMenu(open, {std::move(tool)}));
    scene.waits = opensStep_;
    return scene;
  }

  void click(Session& session, NodeId node) const {
    if (!step_.live()) return;
    const OpenedView view = openDisplay(shown_, language_);
    if (view) inside([&](Session& inner, std::string_view) { (*view)->clickNode(inner, node); })(session, {});
  }

 private:
  void restore(std::string_view stored) {
    const bool ownModel = !stored.ends_with("\n\n");
    Result<Document> document = parseDocument(stored, ownModel ? nullptr : shown_.model);
    changed_ = document && document->view == shown_.view && document->model->size() <= kMostNodes;
    if (changed_) shown_ = std::move(*document);
  }

  /// Runs one of the view's actions on the view's own document. If that opens another view, the lesson is
  /// left.
  Action inside(Action action) const {
    return [action = std::move(action), shown = shown_, index = index_, original = step_.display.model](
               Session& session, std::string_view value) {
      Document outer = std::exchange(session.document, shown);
      session.document.pick = outer.pick;
      action(session, value);
      Document& inner = session.document;
      if (inner.view != shown.view) {
        inner.question[std::string(kWayBackKey)] = placeText(outer);
        return;
      }
      outer.pick = std::exchange(inner.pick, {});
      if (inner.model != shown.model || inner.question != shown.question) {
        const std::string model =
            inner.model == original ? "" : std::string(trim(writeDocumentModel(*inner.model)));
        outer.question["try"] = placeText(inner) + model;
        outer.question["try-step"] = std::to_string(index);
      }
      inner = std::move(outer);
    };
  }

  Text words(const Prose& prose) const {
    const Result<Text> text = fillProse(prose, step_.display, language_);
    return text ? *text : describe(text.error(), language_);
  }

  Panel textPanel() const {
    Panel panel = readingPanel(*lesson_, words(step_.heading), language_);
    for (Block& block : passagesOf(step_, language_).value_or(std::vector<Block>()))
      panel.blocks.push_back(std::move(block));
    if (changed_) {
      const Action undo = [](Session& session, std::string_view) {
        session.document.question.erase("try");
        session.document.question.erase("try-step");
        session.document.pick.clear();
      };
      panel.blocks.emplace_back(Controls{say(language_, "lessons.changed"),
                                         {button("lesson-reset", say(language_, "lessons.reset"), undo)}});
    }
    if (!step_.choices.empty()) addPrediction(panel.blocks);
    return panel;
  }

  void addPrediction(std::vector<Block>& blocks) const {
    blocks.emplace_back(body(bold(words(step_.question))));
    Controls choices;
    for (const int number : step_.offered) {
      const Choice& choice = lesson_->steps[index_].choices[number];
      const bool marked = chosen_ != nullptr && (choice.right || &choice == chosen_);
      const Text label = words(choice.label);
      Control control =
          toggle(numbered("choice", number), !marked ? label : (choice.right ? "✓ " : "✗ ") + label,
                 &choice == chosen_, choose(number, plainText(label)));
      if (marked) control.tone = choice.right ? Tone::Good : Tone::Bad;
      choices.controls.push_back(std::move(control));
    }
    blocks.emplace_back(std::move(choices));
    if (chosen_ == nullptr) return;
    const Text verdict =
        say(language_, chosen_->right ? "lessons.right" : "lessons.wrong", {words(chosen_->why)});
    blocks.emplace_back(callout(verdict, chosen_->right ? Tone::Good : Tone::Bad));
  }

  /// Only the first choice is a prediction. Later ones read the other explanations.
  Action choose(int number, std::string label) const {
    return [lesson = lesson_, index = index_, number, label = std::move(label)](Session& session,
                                                                                std::string_view) {
      session.document.question[numbered("choice", index)] = std::to_string(number);
      if (!session.progress.emplace(answerKey(*lesson, index), std::to_string(number)).second) return;
      markDone(session.progress, *lesson, index);
      session.effects.push_back({"answer",
                                 {{"kind", "prediction"},
                                  {"lesson", lesson->id},
                                  {"step", std::to_string(session.document.step)},
                                  {"correct", lesson->steps[index].choices[number].right ? "true" : "false"},
                                  {"answer", label}}});
    };
  }

  std::shared_ptr<const Lesson> lesson_;
  Language language_;
  int index_;
  Step step_;
  bool opensStep_;
  Document shown_;
  const Choice* chosen_ = nullptr;
  bool changed_ = false;
};

/// The last view that the lesson showed of its last model, or else that model alone.
const Display& lastViewOf(const Lesson& lesson) {
  const Display* last = &lesson.steps.back().display;
  for (const Step& step : lesson.steps) {
    if (step.display.model == last->model && step.display.view != kGraphOnly) last = &step.display;
  }
  return *last;
}

Scene closingScene(const OpenLesson& open) {
  const Lesson& lesson = *open.lesson;
  const Language language = open.context.language;
  const Display& display = lesson.steps.back().display;
  Panel panel = readingPanel(lesson, say(language, "lessons.recap"), language);
  for (const Prose& prose : lesson.recap)
    panel.blocks.emplace_back(body(fillProse(prose, display, language).value_or(Text())));

  Scene scene;
  scene.layout = Layout::Page;
  const Tally tally = tallyOf(open.context.progress, lesson);
  scene.sentence = tally.finished() ? say(language, "lessons.the-end")
                                    : say(language, "lessons.left-over", {tally.asked - tally.done});
  std::vector<Control> ways;
  if (const int next = indexOf(lesson) + 1; next < std::ssize(builtInLessons())) {
    const Lesson& following = builtInLessons()[next];
    ways.push_back(
        lockable(button("lesson-next", titleOf(following, language) + " →", goToLesson(&following))));
    ways.back().primary = true;
  }
  if (display.model) {
    scene.figure = plainFigure(display.model);
    ways.push_back(toolButton(documentOf(lastViewOf(lesson)), language));
  }
  ways.push_back(listButton(language));
  if (open.inCourseSystem()) ways.clear();
  if (!tally.finished())
    ways.insert(ways.begin(),
                button("lesson-gap", say(language, "lessons.go-to-gap"), goToPage(tally.firstGap)));
  if (tally.done > 0) ways.push_back(afreshButton(lesson, language));
  if (!lesson.recap.empty() || ways.empty()) scene.panels.push_back(std::move(panel));
  if (!ways.empty())
    scene.panels.push_back(
        {"lesson-onward", say(language, "lessons.onward"), {Controls{{}, std::move(ways)}}});
  return scene;
}

}  // namespace

Action goToPage(int page) {
  return [page](Session& session, std::string_view) {
    session.document.step = page;
    session.document.pick.clear();
  };
}

Control lessonMenu(const OpenLesson& open, std::vector<Control> items) {
  const Language language = open.context.language;
  if (open.assignment) return menu("lesson-menu", say(language, "assignment.menu"), assignmentItems(open));
  items.push_back(listButton(language));
  if (open.inCourseSystem()) items.clear();
  items.push_back(afreshButton(*open.lesson, language));
  return menu("lesson-menu", say(language, "lessons.menu"), std::move(items));
}

void holdView(Scene& scene, const std::shared_ptr<const Walkthrough>& view) {
  wrapActions(scene, [view](Action action) {
    return [view, action = std::move(action)](Session& session, std::string_view value) {
      action(session, value);
    };
  });
}

Scene pageScene(const OpenLesson& open, int page, std::string_view pick) {
  const Lesson& lesson = *open.lesson;
  if (page >= std::ssize(lesson.pages) || lesson.pages[page].step != open.shown.step) open.shown = {};
  if (open.assignment && (page == 0 || open.student.empty())) return coverScene(open);
  if (page >= std::ssize(lesson.pages)) return open.assignment ? handInScene(open) : closingScene(open);
  const Page at = lesson.pages[page];
  return lesson.steps[at.step].exercise ? exerciseScene(open, page, pick)
                                        : StepPage(open, at).scene(open, pick);
}

void clickOnPage(const OpenLesson& open, int page, Session& session, NodeId node) {
  const Lesson& lesson = *open.lesson;
  if (page < 0 || page >= std::ssize(lesson.pages)) return;
  const Page at = lesson.pages[page];
  if (at.step == kCoverStep || (open.assignment && open.student.empty())) return;
  if (lesson.steps[at.step].exercise) {
    clickOnExercise(open, at.step, session, node);
  } else {
    StepPage(open, at).click(session, node);
  }
}

Scene faultScene(const Error& error, Language language) {
  Scene scene;
  showRefusal(scene, {error, {listButton(language)}}, language);
  scene.panels[0].title = say(language, "lessons.bad-lesson");
  return scene;
}

}  // namespace bayesball::lessons
