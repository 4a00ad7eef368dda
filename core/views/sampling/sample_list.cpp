#include "core/views/sampling/sample_list.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <iterator>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/strings.h"
#include "core/export/csv.h"
#include "core/export/file_name.h"
#include "core/scene/numbers.h"
#include "core/views/kit/sum_notation.h"
#include "core/views/sampling/sample_estimates.h"

namespace bayesball {
namespace {

constexpr std::size_t kMostListedTerms = 3;
/// A file is traced all at once, so its size is limited.
constexpr int kMostSavedDraws = 20'000;

/// The samples that count towards an estimate, or towards its numerator.
class WeightSum {
 public:
  void add(const TracedSample& sample) {
    if (sample.isRejected || std::isinf(sample.logWeight)) return;
    total_ += sample.weight;
    const double high = count_++ == 0 ? sample.logWeight : std::max(logTotal_, sample.logWeight);
    logTotal_ =
        count_ == 1 ? high : high + std::log(std::exp(logTotal_ - high) + std::exp(sample.logWeight - high));
    const auto same = std::ranges::find(terms_, sample.weight, &Term::weight);
    if (same == terms_.end()) return terms_.push_back({sample.weight, 1});
    ++same->count;
  }

  int count() const { return count_; }
  double logTotal() const { return logTotal_; }
  Quantity total() const { return count_ == 0 ? inDecimals(0) : weightOf(total_, logTotal_); }
  /// Whether `terms` is short, and shows every weight in full.
  bool isPlain() const {
    return terms_.size() <= kMostListedTerms && std::ranges::all_of(terms_, [](Term term) {
             return term.weight > 1e-4 && showsExactly(term.weight);
           });
  }
  /// 3 × 0.9 + 0.99
  Formula terms() const {
    std::vector<Formula> parts;
    for (const auto [weight, count] : terms_) {
      const Formula number = math::decimal(weight);
      parts.push_back(count == 1 ? number : math::row({math::decimal(count), math::op("×"), number}));
    }
    return parts.empty() ? math::number("0") : math::joined(std::move(parts), math::op("+"));
  }

 private:
  struct Term {
    double weight = 0;
    int count = 0;
  };
  std::vector<Term> terms_;
  int count_ = 0;
  double total_ = 0;
  double logTotal_ = 0;
};

struct Tally {
  Tally(const SampleStory& story, std::size_t count) {
    for (const TracedSample& sample : std::span(story.trace.samples).first(count)) {
      all.add(sample);
      if (story.hits(sample)) hits.add(sample);
    }
  }

  /// "≈ 4/7 ≈ 0.5714". Some sample must count.
  Formula estimate(bool withTerms) const {
    Formula row = math::row({math::relation("≈")});
    if (withTerms && all.isPlain() && all.count() > 1) {
      row += math::fraction(math::toned(hits.terms(), Tone::Asked), all.terms());
      row += equalsSign(isExact(hits.total()) && isExact(all.total()));
    }
    row += math::fraction(math::toned(numeral(hits.total()), Tone::Asked), numeral(all.total()));
    const double share = hits.count() == 0 ? 0 : std::exp(hits.logTotal() - all.logTotal());
    append(row, equalsQuantity(inDecimals(share), isExact(hits.total()) && isExact(all.total())));
    return row;
  }

  WeightSum hits;
  WeightSum all;
};

/// How many samples the typed numbers are enough for.
std::size_t typedSamples(const SampleStory& story) {
  std::size_t count = 0;
  for (const TracedSample& sample : story.trace.samples) {
    const auto isSeeded = [](const Draw& draw) { return draw.number && !draw.isTyped; };
    if (story.question.slow.typed.empty() || std::ranges::any_of(sample.draws, isSeeded)) break;
    ++count;
  }
  return count;
}

Tables listOf(const SampleStory& story) {
  const auto target = std::ranges::find(story.columns, story.question.focus.node) - story.columns.begin();
  std::vector<std::vector<Cell>> rows;
  for (int i = 0; i < std::ssize(story.trace.samples); ++i) {
    std::vector<Cell>& cells = rows.emplace_back(story.sampleRow(i));
    if (!story.hits(story.trace.samples[i])) continue;
    cells[target + 1].fill = Tone::Asked;
    if (story.question.weighs()) cells.back().fill = Tone::Asked;
  }
  Table table = tableOf(story.sampleHeader(), std::move(rows));
  table.tag = tagOf("samples");
  table.litRow = 0;
  return {{std::move(table)}};
}

std::string samplesAsCsv(const Network& network, const SamplingQuestion& question) {
  const bool weighs = question.method == SamplingMethod::LikelihoodWeighting;
  const bool rejects = question.method == SamplingMethod::Rejection;
  const NodeSet nodes = samplingOrder(network);
  std::vector<std::string> cells;
  for (const NodeId node : nodes) cells.push_back(csvCell(network.name(node)));
  if (weighs || rejects) cells.push_back(csvCell(weighs ? "(weight)" : "(kept)"));
  std::string text = std::string(kByteOrderMark) + join(cells, ",") + "\r\n";
  const SampleTrace trace = traceSamples(network, question).value_or(SampleTrace());
  for (const TracedSample& sample : trace.samples) {
    cells.clear();
    for (const NodeId node : nodes) {
      const int state = sample.states[node];
      cells.push_back(state == kNoState ? "" : csvState(network.variables[node].states[state]));
    }
    const Quantity weight = weightOf(sample.weight, sample.logWeight);
    if (weighs || rejects)
      cells.push_back(decimalText(weight.value, 12) +
                      (weight.power == 0 ? "" : "e" + std::to_string(weight.power)));
    text += join(cells, ",") + "\r\n";
  }
  return text;
}

}  // namespace

void tellList(Scene& scene, const SampleStory& story, SampleRuns& runs) {
  const SampleQuestion& question = story.question;
  const std::size_t count = story.trace.samples.size();
  const Tally tally(story, count);
  const Text event = story.words.findings({question.event});
  scene.figure = story.figure();
  scene.panels = {panel("samples", story.say("samples-title"), {listOf(story)})};
  scene.panels[0].untitled = true;
  std::vector<Block>& blocks = scene.panels[0].blocks;

  if (question.isGibbs()) {
    const Reached reached = runs.upTo(SamplingMethod::Gibbs, kListedSamples);
    if (reached.checkpoints.empty() || tellStuck(scene, story, reached.checkpoints.back())) {
      if (scene.sentence.empty()) scene.sentence = story.say("list-unchecked", {static_cast<int>(count)});
      return;
    }
  }
  if (tally.all.count() == 0) {
    scene.sentence =
        story.say(question.weighs() ? "list-no-weight" : "list-none-kept", {static_cast<int>(count)});
    blocks.emplace_back(note(story.say("no-estimate-yet")));
    return;
  }
  scene.sentence = story.say("list-" + std::string(question.method),
                             {static_cast<int>(count), tally.all.count(), tally.hits.count(), event});
  const Equation line{story.asked(), tally.estimate(question.weighs())};
  scene.formula = equationFormula(line);
  blocks.insert(blocks.begin(), Derivation{{line}});
  scene.panels[0].keyBlock = 0;

  const std::size_t typed = typedSamples(story);
  if (typed == 0 || typed == count) return;
  const Tally own(story, typed);
  blocks.insert(
      blocks.begin() + 1,
      note(own.all.count() == 0
               ? story.say("typed-none", {static_cast<int>(typed)})
               : story.say("typed-alone", {static_cast<int>(typed),
                                           equationFormula({story.asked(), own.estimate(false)})})));
}

Control saveSamplesButton(const SampleStory& story) {
  SamplingQuestion question = story.question.slow;
  question.traced = kThousandSamples;
  while (question.traced > kListedSamples && question.traced * story.model->size() > kMostSavedDraws)
    question.traced /= 10;
  const Text label = story.say("save", {countText(question.traced)});
  return button("save-samples", label, [model = story.model, question](Session& session, std::string_view) {
    session.effects.push_back({"download",
                               {{"name", fileNameOf({model->title.text, "samples"}, "csv")},
                                {"type", "text/csv"},
                                {"text", samplesAsCsv(*model, question)}}});
  });
}

}  // namespace bayesball
