#include "core/views/inference/drawing_pad.h"

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "core/base/strings.h"
#include "core/views/inference/denoising.h"

namespace bayesball {
namespace {

constexpr std::string_view kFirstDrawing =
    "......................../"
    "......................../"
    "..........####........../"
    "........########......../"
    "......############....../"
    "....################..../"
    "..####################../"
    "..####################../"
    "....################..../"
    "....################..../"
    "....################..../"
    "....######....######..../"
    "....######....######..../"
    "....######....######..../"
    "....######....######..../"
    "....######....######..../"
    "......................../"
    "........................";

std::string writeDrawing(const Drawing& drawing) {
  std::string text;
  for (std::size_t i = 0; i < drawing.pixels.size(); ++i) {
    if (i > 0 && i % drawing.width == 0) text += '/';
    text += drawing.pixels[i] > 0 ? '#' : '.';
  }
  return text;
}

Action replaceDrawing(std::string text) {
  return [text = std::move(text)](Session& session, std::string_view) {
    const std::string key(kPictureKey.name);
    session.notice = say(session.language, "denoise.replaced");
    session.undo = adjust({{key, drawingText(session.document.question)}});
    adjust({{key, text}})(session, {});
  };
}

}  // namespace

Result<Drawing> readDrawing(std::string_view text) {
  std::vector<Pixels> rows(1);
  for (const char c : text) {
    if (std::string_view("/\n\r").contains(c)) {
      if (!rows.back().empty()) rows.emplace_back();
    } else if (std::string_view("#1xX").contains(c)) {
      rows.back().push_back(1);
    } else if (std::string_view(".0").contains(c)) {
      rows.back().push_back(-1);
    } else if (!std::string_view(" ,;\t").contains(c)) {
      return fail(ErrorCode::InvalidQuestion, "denoise.unreadable", {std::to_string(rows.size())});
    }
    if (rows.back().size() > Drawing::kLongestSide ||
        (rows.size() > Drawing::kLongestSide && !rows.back().empty()))
      return fail(ErrorCode::TooLarge, "denoise.too-large", {std::to_string(Drawing::kLongestSide)});
  }
  if (rows.back().empty()) rows.pop_back();
  rows.resize(std::max<std::size_t>(rows.size(), 3));
  Drawing drawing{.width = 3};
  for (const Pixels& row : rows) drawing.width = std::max(drawing.width, static_cast<int>(row.size()));
  for (Pixels& row : rows) {
    row.resize(drawing.width, -1);
    drawing.pixels.insert(drawing.pixels.end(), row.begin(), row.end());
  }
  return drawing;
}

std::string drawingText(const Params& question) {
  std::string text(param(question, kPictureKey.name, kFirstDrawing));
  std::ranges::replace(text, '/', '\n');
  return text;
}

Action drawStroke() {
  return [](Session& session, std::string_view value) {
    Result<Drawing> drawing = readDrawing(drawingText(session.document.question));
    if (!drawing) return;
    const std::vector<std::string_view> words = split(value, ' ');
    for (std::size_t i = 1; i < words.size(); ++i) {
      const auto pixel = static_cast<std::size_t>(parseInt(words[i]).value_or(-1));
      if (pixel < drawing->pixels.size()) drawing->pixels[pixel] = words[0] == "1" ? 1 : -1;
    }
    adjust({{std::string(kPictureKey.name), writeDrawing(*drawing)}})(session, {});
  };
}

void addPadControls(Panel& panel, const ViewContext& context, bool forceTyping) {
  const Language language = context.language;
  const std::string text = drawingText(context.question);
  const bool typing = forceTyping || param(context.question, kTypingKey.name) == "on";
  Drawing blank = readDrawing(text).value_or(*readDrawing(kFirstDrawing));
  std::ranges::fill(blank.pixels, -1);
  const int seed = intParam(context.question, "seed", 1);
  panel.blocks.emplace_back(Controls{
      .controls = {
          button("denoise-clear", say(language, "denoise.clear"), replaceDrawing(writeDrawing(blank))),
          button("denoise-first", say(language, "denoise.first"), replaceDrawing(std::string(kFirstDrawing))),
          button("denoise-seed", say(language, "denoise.other-noise"),
                 adjust({{"seed", std::to_string((seed % 1000000) + 1)}})),
          toggle("denoise-typing", say(language, "denoise.type"), typing,
                 adjust({{std::string(kTypingKey.name), typing ? "off" : "on"}})),
      }});
  if (!typing) return;
  // The box stays open once a mistake in it is mended.
  Control box = field(
      "denoise-text", say(language, "denoise.text"), text, [](Session& session, std::string_view typed) {
        adjust({{std::string(kPictureKey.name), std::string(typed)}, {std::string(kTypingKey.name), "on"}})(
            session, {});
      });
  box.kind = Control::Kind::TextArea;
  panel.blocks.emplace_back(Controls{.controls = {std::move(box)}});
}

}  // namespace bayesball
