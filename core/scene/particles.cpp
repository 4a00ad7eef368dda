#include "core/scene/particles.h"

#include <algorithm>
#include <cstdint>
#include <ranges>

#include "core/base/strings.h"

namespace bayesball {
namespace {

/// ㄹ counts as a consonant, except before 로.
enum class Sound : std::uint8_t { Unknown, Vowel, Rieul, Consonant };

struct Particle {
  std::string_view both;
  std::string_view afterConsonant;
  std::string_view afterVowel;
};
constexpr Particle kParticles[] = {{"은(는)", "은", "는"}, {"이(가)", "이", "가"},   {"을(를)", "을", "를"},
                                   {"과(와)", "과", "와"}, {"(으)로", "으로", "로"}, {"(이)", "이", ""}};

bool isLatin(char32_t c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
bool among(char32_t c, std::u32string_view characters) { return characters.contains(c); }

/// 엘, 알, 엠 and 엔 are the only names of letters that end in a consonant.
Sound soundOfLetter(char32_t letter) {
  if (among(letter, U"lLrR")) return Sound::Rieul;
  return among(letter, U"mMnN") ? Sound::Consonant : Sound::Vowel;
}

/// As a loanword is written in Hangul: fuel 퓨얼, lung 렁, time 타임, cat 캣, but smoke 스모크.
Sound soundOfEnglish(const std::string& word) {
  const auto isVowel = [](char c) { return std::string_view("aeiou").contains(c); };
  const bool spelledOut = word.size() == 1 || std::ranges::none_of(word, [](char c) { return c >= 'a'; });
  if (spelledOut) return soundOfLetter(static_cast<char32_t>(word.back()));
  const std::string lower = lowered(word);
  if (lower.ends_with('l') || lower.ends_with("le")) return Sound::Rieul;
  for (const std::string_view ending : {"m", "n", "ng", "me", "ne", "ck"}) {
    if (lower.ends_with(ending)) return Sound::Consonant;
  }
  const std::size_t last = lower.size() - 1;
  const bool shortVowel = isVowel(lower[last - 1]) && (last < 2 || !isVowel(lower[last - 2]));
  return shortVowel && std::string_view("bckpt").contains(lower[last]) ? Sound::Consonant : Sound::Vowel;
}

Sound lastSound(std::string_view words) {
  std::u32string letters;
  for (std::size_t at = 0; at < words.size();) letters += nextCodePoint(words, at);
  while (!letters.empty() && among(letters.back(), U" ”’\"')]}.…⋯")) letters.pop_back();
  if (letters.empty()) return Sound::Unknown;
  const char32_t last = letters.back();
  if (last >= U'가' && last <= U'힣') {
    const char32_t final = (last - U'가') % 28;
    return final == 0 ? Sound::Vowel : final == 8 ? Sound::Rieul : Sound::Consonant;
  }
  // A whole number that ends in 0 ends in 십, 백, 천 or 만, which are all like 영.
  if (among(last, U"036²∅εΕοΟυΥ")) return Sound::Consonant;
  if (among(last, U"178")) return Sound::Rieul;
  if (among(last, U"2459%ϕ") || (last >= U'Α' && last <= U'ω')) return Sound::Vowel;
  std::string word;
  for (; !letters.empty() && isLatin(letters.back()); letters.pop_back())
    word.insert(word.begin(), static_cast<char>(letters.back()));
  return word.empty() ? Sound::Unknown : soundOfEnglish(word);
}

Sound lastSound(const Formula& formula) {
  using FormulaKind = Formula::Kind;
  if (formula.kind == FormulaKind::Script && !formula.children[2].empty()) return Sound::Consonant;  // 제곱
  // The denominator is read first, and a brace's label is not read at all.
  if (formula.kind == FormulaKind::Fraction || formula.kind == FormulaKind::Underbrace)
    return lastSound(formula.children[0]);
  for (const Formula& part : std::views::reverse(formula.children)) {
    if (const Sound sound = lastSound(part); sound != Sound::Unknown) return sound;
  }
  return lastSound(formula.text);
}

/// An aside in brackets is skipped: 알람(X₁)이.
Sound lastSound(const Text& text) {
  int depth = 0;
  for (const Span& span : std::views::reverse(text.spans)) {
    std::string_view words = span.words;
    while (!words.empty() && (depth > 0 || words.ends_with(')'))) {
      depth += static_cast<int>(words.back() == ')') - static_cast<int>(words.back() == '(');
      words.remove_suffix(1);
    }
    if (depth > 0) continue;
    if (!span.formula.empty()) return lastSound(span.formula);
    if (!words.empty() && words != "”") return lastSound(words);
  }
  return Sound::Unknown;
}

}  // namespace

std::optional<std::string> takeParticle(std::string_view& source, const Text& before) {
  for (const Particle& particle : kParticles) {
    if (!source.starts_with(particle.both)) continue;
    source.remove_prefix(particle.both.size());
    const Sound sound = lastSound(before);
    if (sound == Sound::Unknown) return std::string(particle.both);
    const bool asVowel = sound == Sound::Vowel || (sound == Sound::Rieul && particle.afterVowel == "로");
    return std::string(asVowel ? particle.afterVowel : particle.afterConsonant);
  }
  return std::nullopt;
}

}  // namespace bayesball
