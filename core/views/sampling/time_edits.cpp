#include "core/views/sampling/time_edits.h"

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "core/base/strings.h"
#include "core/views/sampling/time_question.h"

namespace bayesball {
namespace {

using Phase = TimeStep::Phase;

/// The first step of the plan that tells of this step of the sequence, or else the last.
int stepTelling(const TimeQuestion& question, int at) {
  const std::vector<TimeStep> plan = planTime(question, question.sequence);
  for (int step = 0; step < std::ssize(plan); ++step) {
    if (plan[step].at == at && plan[step].phase != Phase::Forward && plan[step].phase != Phase::Leap)
      return step;
  }
  return static_cast<int>(plan.size()) - 1;
}

}  // namespace

void showTime(Session& session, std::string_view time) {
  Document& document = session.document;
  document.question["moment"] = time;
  const Result<TimeQuestion> question = readTimeQuestion(*document.model, document.question);
  if (!question || trim(time).empty()) return;
  const int length = static_cast<int>(question->sequence.size());
  if (question->moment >= 0 && question->moment < length) {
    document.step = stepTelling(*question, question->moment);
  } else {
    session.notice = say(session.language, "time.no-such-time",
                         {question->slices.timeOf(0), question->slices.timeOf(length - 1)});
  }
}

Action editFindings(FindingsEdit edit, Finding finding) {
  return [edit, finding](Session& session, std::string_view /*value*/) {
    Document& document = session.document;
    const Network& network = *document.model;
    Result<TimeQuestion> question = readTimeQuestion(network, document.question);
    if (!question || question->fault) return;
    Sequence& sequence = question->sequence;
    const Slices& slices = question->slices;
    const auto find = [&](Evidence& findings) {
      return std::ranges::find(findings, finding.variable, &Finding::variable);
    };
    int at = finding.state;
    if (edit == FindingsEdit::Remove) {
      if (!sequence.empty()) sequence.pop_back();
    } else if (edit == FindingsEdit::Add) {
      // Of several sensors, each joins the last step if that has been begun without it.
      const bool joins = finding.variable != kNoNode && slices.observables(network).size() > 1 &&
                         !sequence.empty() && !sequence.back().empty() &&
                         find(sequence.back()) == sequence.back().end();
      if (!joins) sequence.emplace_back();
      if (finding.variable != kNoNode) sequence.back().push_back(finding);
      at = static_cast<int>(sequence.size()) - 1;
    } else {
      if (at >= std::ssize(sequence)) sequence.resize(at + 1);
      const auto found = find(sequence[at]);
      if (found == sequence[at].end()) {
        sequence[at].push_back({finding.variable, 0});
      } else if (++found->state == network.stateCount(finding.variable)) {
        sequence[at].erase(found);
      }
    }
    // The typed text with a step more or less, if that is shorter and says the same: it may have repeats.
    const std::string written = writeSequence(network, slices, sequence);
    const std::string typed = edit == FindingsEdit::Remove
                                  ? question->text.substr(0, question->text.rfind(','))
                                  : question->text + ", " + writeSequence(network, slices, {sequence.back()});
    const bool keeps = typed.contains('*') && typed.size() < written.size() &&
                       readSequence(network, slices, typed).value_or(Sequence()) == sequence;
    document.question["sequence"] = keeps ? typed : written;
    document.question["task"] = split(kTaskKey.choices, '|')[static_cast<std::size_t>(question->task)];
    // Going forward, the new finding is shown at work. Smoothing and the path change as a whole.
    const bool forward = question->task == TimeTask::Filter || question->task == TimeTask::Particles;
    document.step = stepTelling(*question, edit != FindingsEdit::Remove && forward ? at : -2);
    const bool moves = at > 0 || !slices.startsObserved;
    if (edit == FindingsEdit::Cycle && forward && moves && !sequence[at].empty()) ++document.step;
  };
}

}  // namespace bayesball
