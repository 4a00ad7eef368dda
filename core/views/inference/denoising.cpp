#include "core/views/inference/denoising.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <utility>

#include "core/base/strings.h"
#include "core/inference/traced/pixel_field.h"
#include "core/scene/authoring.h"
#include "core/scene/numbers.h"
#include "core/views/inference/drawing_pad.h"
#include "core/views/kit/blocks.h"
#include "core/views/kit/marks.h"
#include "core/views/kit/refusal.h"

namespace bayesball {
namespace {

enum Step : std::uint8_t { kNoise, kField, kOnePixel, kFirstSweep, kSecondSweep, kEnd };

constexpr double kLeastNoise = 0.01;
constexpr double kMostNoise = 0.45;
constexpr double kMostCoupling = 2;

std::vector<int> differences(const Pixels& a, const Pixels& b) {
  std::vector<int> pixels;
  for (int i = 0; std::cmp_less(i, a.size()); ++i) {
    if (a[i] != b[i]) pixels.push_back(i);
  }
  return pixels;
}
int differing(const Pixels& a, const Pixels& b) { return static_cast<int>(differences(a, b).size()); }

Formula signedNumber(double value) {
  if (std::abs(value) < 1e-9) return math::number("0");
  return math::number((value < 0 ? "−" : "+") + decimalText(std::abs(value), 3));
}

/// A pixel, its four neighbours in the order of `neighboursOf`, and then what is observed of each.
Figure patchFigure() {
  constexpr Point kPlaces[] = {{0, 0}, {0, -170}, {-140, 0}, {140, 0}, {0, 170}};
  Diagram diagram;
  for (int node = 0; node < 10; ++node) {
    const int place = node % 5;
    const Point shift = node < 5 ? Point() : Point{45, -80};
    diagram.shapes.push_back({.name = (node < 5 ? "x_" : "y_") + (place == 0 ? "i" : std::to_string(place)),
                              .at = {kPlaces[place].x + shift.x, kPlaces[place].y + shift.y}});
    if (node > 0) diagram.links.push_back({{node, node < 5 ? 0 : place}, false});
  }
  Figure figure = plainFigure(std::move(diagram));
  markNodes(figure, {5, 6, 7, 8, 9}, Tone::Observed);
  return figure;
}

class Denoising final : public Walkthrough {
 public:
  Denoising(ViewContext context, std::vector<Control> ways, Drawing drawing, double noise, double coupling)
      : context_(std::move(context)),
        ways_(std::move(ways)),
        clean_(std::move(drawing.pixels)),
        noise_(noise),
        field_{drawing.width, withNoise(clean_, noise, intParam(context_.question, "seed", 1)), coupling,
               etaOf(noise)},
        byMessages_(param(context_.question, kCleanerKey.name) == "max-sum"),
        modes_(cleanByModes(field_)),
        messages_(cleanByMaxSum(field_)) {
    // The pixel to look at has four neighbours, and is if possible one that its neighbours turn.
    pixel_ = field_.width + 1;
    for (int i = pixel_; std::cmp_less(i, clean_.size()); ++i) {
      if (field_.neighboursOf(i).size() < 4 || !turns(i)) continue;
      pixel_ = i;
      break;
    }
  }

  int stepCount() const override { return kEnd + 1; }

  Scene scene(int step, std::string_view /*pick*/) const override {
    Scene scene{.sentence = sentence(step), .question = say("denoise.question"), .controls = ways_};
    scene.figure = figure(step);
    scene.formula = parseMath(R"(E = \text{−}\beta \sum_{\{i,j\}} x_i x_j - \eta \sum_i x_i y_i)");
    scene.panels = {picturesPanel(step), workingPanel(step, scene.formula), settingsPanel()};
    return scene;
  }

 private:
  Text say(std::string_view key, std::initializer_list<Text> arguments = {}) const {
    return bayesball::say(context_.language, key, arguments);
  }
  /// The message that has one wording for each method.
  std::string keyOf(std::string_view name) const {
    return "denoise." + std::string(name) + (byMessages_ ? "-max-sum" : "-icm");
  }
  const Cleaning& cleaning() const { return byMessages_ ? messages_ : modes_; }
  std::size_t sweepAt(int step) const {
    const std::size_t last = cleaning().sweeps.size() - 1;
    return step == kEnd ? last : std::min<std::size_t>(std::max(0, step - kOnePixel), last);
  }
  const Pixels& guessAt(int step) const { return cleaning().sweeps[sweepAt(step)]; }

  /// What a neighbour says at the start.
  double voteOf(int neighbour) const {
    const int seen = field_.observed[neighbour];
    return byMessages_ ? maxSumMessage(field_, field_.eta * seen) : field_.beta * seen;
  }
  double pullOn(int pixel) const {
    double pull = field_.eta * field_.observed[pixel];
    for (const int neighbour : field_.neighboursOf(pixel)) pull += voteOf(neighbour);
    return pull;
  }
  bool turns(int pixel) const { return pullOn(pixel) * field_.observed[pixel] < -1e-9; }

  Text sentence(int step) const {
    const int flipped = differing(clean_, field_.observed);
    if (step == kNoise)
      return say("denoise.noise", {math::decimal(noise_), flipped, static_cast<int>(clean_.size())});
    if (step == kField) return say("denoise.field");
    if (step == kOnePixel)
      return then(say(keyOf("pixel")), say(turns(pixel_) ? "denoise.turns" : "denoise.stays"));
    if (step == kSecondSweep && !byMessages_ && guessAt(kFirstSweep) == field_.observed)
      return say("denoise.still");
    if (step != kEnd)
      return say(keyOf(step == kFirstSweep ? "first" : "second"),
                 {differing(guessAt(step - 1), guessAt(step))});
    const Text end =
        say(cleaning().settled ? keyOf("settled") : "denoise.unsettled", {static_cast<int>(sweepAt(step))});
    return then(end, say("denoise.result", {differing(clean_, guessAt(step)), flipped}));
  }

  Figure figure(int step) const {
    Figure figure = patchFigure();
    std::vector<int> pixels = field_.neighboursOf(pixel_);
    pixels.insert(pixels.begin(), pixel_);
    for (int node = 0; node < 5; ++node) {
      figure.nodes[node + 5].caption = plainText(signedNumber(field_.observed[pixels[node]]));
      if (step >= kOnePixel)
        figure.nodes[node].caption = plainText(signedNumber(guessAt(step)[pixels[node]]));
      if (step == kField) markEdge(figure, {node + 5, node}, Tone::Goal).caption = "η";
      if (node == 0 || step == kNoise) continue;
      EdgeMark& edge = markEdge(figure, {node, 0}, step == kEnd ? Tone::Plain : Tone::Focus);
      if (step == kField) edge.caption = "β";
      if (byMessages_ && step >= kOnePixel) edge.forth = Tone::Focus;
    }
    figure.nodes[0].tone = Tone::Asked;
    return figure;
  }

  Bitmaps::Bitmap bitmapOf(const Pixels& pixels, Text caption) const {
    Bitmaps::Bitmap bitmap{.caption = std::move(caption), .width = field_.width};
    for (const int pixel : pixels) bitmap.ink.push_back(pixel > 0 ? 1 : 0);
    return bitmap;
  }

  Panel picturesPanel(int step) const {
    Bitmaps pictures{{bitmapOf(clean_, say("denoise.clean")),
                      bitmapOf(field_.observed, say("denoise.observed")),
                      bitmapOf(guessAt(step), say(step == kEnd ? "denoise.guess-end" : "denoise.guess"))}};
    pictures.bitmaps[0].id = "denoise-picture";
    pictures.bitmaps[0].action = drawStroke();
    if (step < kOnePixel) std::ranges::fill(pictures.bitmaps[2].ink, 0);
    if (step <= kOnePixel) pictures.bitmaps[step == kOnePixel ? 2 : 1].lit = {pixel_};
    if (step == kEnd) pictures.bitmaps[2].lit = differences(clean_, guessAt(step));
    Panel pad = panel("pictures", say("denoise.pictures"), {std::move(pictures)});
    pad.keyBlock = 0;
    addPadControls(pad, context_, false);
    return pad;
  }

  /// The sum whose sign decides the pixel.
  Derivation votes() const {
    Formula numbers = math::row({signedNumber(field_.eta * field_.observed[pixel_])});
    for (const int neighbour : field_.neighboursOf(pixel_)) {
      numbers += math::op(voteOf(neighbour) < 0 ? "−" : "+");
      numbers += math::decimal(std::abs(voteOf(neighbour)), 3);
    }
    const Formula about = math::relation("≈");
    return {{{parseMath(byMessages_ ? R"(\eta y_i + \sum_j m_{j \to i})" : R"(\eta y_i + \beta \sum_j x_j)"),
              math::row({about, std::move(numbers)})},
             {{}, math::row({about, math::toned(signedNumber(pullOn(pixel_)), Tone::Focus)})}}};
  }

  Panel workingPanel(int step, const Formula& energy) const {
    Panel working = panel("working", say("denoise.working"));
    if (step == kNoise) {
      working.blocks = {note(say("denoise.patch"))};
    } else if (step == kField) {
      working.blocks = {Derivation{{{{}, energy}}},
                        note(say("denoise.energy", {math::equalsDecimal(field_.eta, 3)}))};
    } else if (step == kOnePixel) {
      working.blocks = {votes(), note(say(keyOf("votes")))};
    } else {
      std::vector<std::vector<Cell>> rows;
      const auto add = [&](std::string_view name, const Pixels& pixels, bool lit) {
        const Tone tone = lit ? Tone::Focus : Tone::Plain;
        rows.push_back({textCell(say(name), tone), textCell(differing(clean_, pixels), tone),
                        textCell(math::decimal(field_.energyOf(pixels)), tone)});
      };
      add("denoise.observed", field_.observed, false);
      add(keyOf("name"), guessAt(step), true);
      if (step == kEnd) {
        add(byMessages_ ? "denoise.name-icm" : "denoise.name-max-sum",
            (byMessages_ ? modes_ : messages_).sweeps.back(), false);
        add("denoise.original", clean_, false);
      }
      working.blocks = {Tables{{tableOf(
          {textCell(say("denoise.picture")), textCell(say("denoise.wrong")), textCell(parseMath("E"))},
          std::move(rows))}}};
      if (step == kEnd) working.blocks.emplace_back(note(say("denoise.caveat")));
    }
    working.half = true;
    return working;
  }

  Panel settingsPanel() const {
    const auto dial = [&](const Key& key, double value, double low, double high, double stride) {
      const std::string name(key.name);
      Control control = slider(
          "denoise-" + name, say("denoise." + name + "-slider"), value, low, high, stride,
          [=](Session& session, std::string_view to) {
            adjustTo(name)(session, decimalText(std::clamp(parseDouble(to).value_or(value), low, high)));
          });
      control.value = decimalText(value);
      return Controls{.controls = {std::move(control)}};
    };
    const auto choice = [&](const std::string& name) {
      return toggle("denoise-" + name, say("denoise.name-" + name), byMessages_ == (name == "max-sum"),
                    adjust({{std::string(kCleanerKey.name), name}}));
    };
    Panel settings = panel("settings", say("denoise.settings"),
                           {Controls{.controls = {choice("icm"), choice("max-sum")}},
                            dial(kNoiseKey, noise_, kLeastNoise, kMostNoise, 0.01),
                            dial(kCouplingKey, field_.beta, 0, kMostCoupling, 0.05)});
    settings.half = true;
    return settings;
  }

  ViewContext context_;
  std::vector<Control> ways_;
  Pixels clean_;
  double noise_;
  PixelField field_;
  bool byMessages_;
  Cleaning modes_;
  Cleaning messages_;
  int pixel_ = 0;
};

}  // namespace

OpenedView openDenoising(const ViewContext& context, std::vector<Control> ways) {
  const double noise = doubleParam(context.question, kNoiseKey.name, 0.1);
  const double coupling = doubleParam(context.question, kCouplingKey.name, 0.6);
  if (noise < kLeastNoise || noise > kMostNoise || coupling < 0 || coupling > kMostCoupling) {
    return fail(ErrorCode::InvalidQuestion, "denoise.out-of-range",
                {decimalText(kLeastNoise), decimalText(kMostNoise), decimalText(kMostCoupling)});
  }
  Result<Drawing> drawing = readDrawing(drawingText(context.question));
  if (drawing)
    return std::make_unique<Denoising>(context, std::move(ways), std::move(*drawing), noise, coupling);

  // What was typed stays in its box, to be mended.
  Scene scene{.question = say(context.language, "denoise.question"), .controls = std::move(ways)};
  scene.figure = patchFigure();
  scene.panels = {panel("pictures", say(context.language, "denoise.pictures"))};
  addPadControls(scene.panels[0], context, true);
  showRefusal(scene, {drawing.error()}, context.language);
  return oneScene(std::move(scene), drawing.error());
}

}  // namespace bayesball
