#include "core/formats/rule_reader.h"

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>

#include "core/base/strings.h"
#include "core/formats/limits.h"
#include "core/formats/probability.h"
#include "core/formats/readers.h"

namespace bayesball {
namespace {

using FunctionKind = Function::Kind;

std::optional<FunctionKind> functionOf(const Token& token) {
  return token.kind == TokenKind::Quoted ? std::nullopt : functionNamed(token.text);
}

class RuleReader {
 public:
  RuleReader(ModelBuilder& model, Tokenizer& tokens, ArithmeticReader& arithmetic, const Evidence& terms,
             bool headed)
      : model_(model), tokens_(tokens), arithmetic_(arithmetic), child_(terms.back()), headed_(headed) {
    for (std::size_t i = 0; i + 1 < terms.size(); ++i) {
      form_.scope.push_back(terms[i].variable);
      if (terms[i].state >= 0) model_.invalid(at_, "definitions.rule-for-slice", {name(terms[i].variable)});
      if (!model_.variable(terms[i].variable).isFixed()) parents_.push_back(terms[i].variable);
    }
    if (headed) form_.lines = {{.terms = terms}};
  }

  TableForm read() && {
    const bool noisy = tokens_.peek().kind == TokenKind::Word && isNoisyOrWord(tokens_.peek().text);
    form_.kind = noisy ? TableForm::Kind::NoisyOr : TableForm::Kind::Function;
    form_.function = noisy ? noisyOr() : chain(0);
    if (!atStatementEnd(tokens_))
      model_.syntax(tokens_.peek().at, "definitions.bad-function", {tokens_.peek().text});
    if (model_.ok()) resolve(form_.function, false);
    if (model_.ok()) resolveChild();
    form_.scope.push_back(child_.variable);
    return std::move(form_);
  }

 private:
  const std::string& name(NodeId node) { return model_.variable(node).name; }

  /// A variable, with its state if one follows. What a bare one means is settled later, by `resolve`.
  Function variable(const Token& token, bool takesState) {
    if (!model_.has(token.text)) model_.invalid(token.at, "definitions.unknown-argument", {token.text});
    Function leaf{.node = tableVariable(model_, token)};
    if (takesState && tokens_.accept("=")) {
      leaf.on = model_.state(leaf.node, tokens_.name());
      leaf.namesState = true;
    }
    if (leaf.node == child_.variable) model_.invalid(token.at, "definitions.own-argument", {token.text});
    if (contains(form_.scope, leaf.node)) return leaf;
    if (headed_) model_.invalid(token.at, "definitions.not-a-parent", {token.text});
    form_.scope.push_back(leaf.node);
    model_.within(static_cast<double>(form_.scope.size() + 1), kMaxTableVariables, at_,
                  "formats.table-too-wide");
    return leaf;
  }

  /// "A or B or C". Courses differ on which of two operators binds closer, so a mixture needs brackets.
  Function chain(std::size_t depth) {
    Function first = operand(depth);
    const std::optional<FunctionKind> kind = functionOf(tokens_.peek());
    if (!kind || kind == FunctionKind::Not) return first;
    Function joined{*kind, std::string(tokens_.peek().text), true, {std::move(first)}};
    const bool associative =
        kind != FunctionKind::Nand && kind != FunctionKind::Nor && kind != FunctionKind::Xnor;
    while (const std::optional<FunctionKind> next = functionOf(tokens_.peek())) {
      if (next != kind || (!associative && joined.arguments.size() > 1))
        model_.syntax(tokens_.peek().at, "definitions.needs-brackets", {joined.word, tokens_.peek().text});
      const Token sign = tokens_.next();
      if (sign.kind == TokenKind::Symbol) tokens_.accept(sign.text);  // && and ||
      joined.arguments.push_back(operand(depth));
    }
    return joined;
  }

  Function operand(std::size_t depth) {
    model_.within(static_cast<double>(depth), kMaxModelNesting, at_, "formats.too-deep");
    if (!model_.within(++operands_, kMaxFunctionTerms, at_, "definitions.function-too-long") || !model_.ok())
      return {};
    if (tokens_.accept("(")) {
      Function inner = chain(depth + 1);
      tokens_.expect(")");
      return inner;
    }
    const std::optional<FunctionKind> kind = functionOf(tokens_.peek());
    const Token token = kind ? tokens_.next() : tokens_.name();
    const bool call = tokens_.peek().isSymbol("(");
    if (kind && (call || !model_.has(token.text))) return applied(*kind, token, depth);
    if (call) model_.syntax(token.at, "definitions.unknown-function", {token.text});
    constexpr std::string_view kNot = "¬";
    if (!token.text.starts_with(kNot) || model_.has(token.text)) return variable(token, true);
    return {FunctionKind::Not,
            std::string(kNot),
            true,
            {variable({TokenKind::Word, token.text.substr(kNot.size()), token.at}, true)}};
  }

  /// "or(A, B)", "not A", or a bare "or", which is of all the heading's parents.
  Function applied(FunctionKind kind, const Token& word, std::size_t depth) {
    Function function{kind, std::string(word.text)};
    if (tokens_.accept("(")) {
      function.arguments.push_back(chain(depth + 1));
      while (tokens_.accept(",")) function.arguments.push_back(chain(depth + 1));
      tokens_.expect(")");
    } else if (atStatementEnd(tokens_) && operands_ == 1) {
      for (const NodeId parent : parents_) function.arguments.push_back({.node = parent});
    } else if (kind == FunctionKind::Not) {
      function.infix = true;
      function.arguments.push_back(operand(depth + 1));
    }
    if (function.arguments.empty()) tokens_.expected("(");
    if (kind == FunctionKind::Not && function.arguments.size() > 1)
      model_.syntax(word.at, "definitions.not-takes-one");
    return function;
  }

  /// Whether the next argument is "A: 0.8", "A = 0.8" or "A = high: 0.8", and not a bare number.
  bool atNamedArgument() {
    const Token first = tokens_.peek();
    if (!first.isName()) return false;
    tokens_.next();
    const Token second = tokens_.peek();
    tokens_.seek(first.at);
    return second.isSymbol(":") || second.isSymbol("=") ||
           (first.isWord("leak") && second.kind == TokenKind::Word && !arithmetic_.isParameter(first.text));
  }

  bool atStateAndColon() {
    const Offset start = tokens_.peek().at;
    const bool found = tokens_.accept("=") && tokens_.next().isName() && tokens_.peek().isSymbol(":");
    tokens_.seek(start);
    return found;
  }

  /// The word means the leak, unless a variable of that name could still be a cause.
  bool isLeak(const Token& token, const std::vector<Function>& causes) {
    if (!token.isWord("leak")) return false;
    if (!model_.has(token.text)) return true;
    const NodeId node = model_.mention(token);
    return node == child_.variable || (headed_ && !contains(parents_, node)) ||
           std::ranges::count(causes, node, &Function::node) > 0;
  }

  Function noisyOr() {
    Function function{FunctionKind::Or, std::string(tokens_.next().text)};
    std::vector<Function>& causes = function.arguments;
    std::optional<Arithmetic> leak;
    tokens_.expect("(");
    for (bool more = true; more && model_.ok(); more = tokens_.accept(",")) {
      const Token first = tokens_.peek();
      const bool named = atNamedArgument();
      if (named) tokens_.next();
      if (named && isLeak(first, causes)) {
        if (leak) model_.invalid(first.at, "definitions.cause-twice", {first.text});
        if (!tokens_.accept(":")) tokens_.accept("=");
        leak = arithmetic_.argument();
        continue;
      }
      if ((!causes.empty() && named != form_.namesCauses) || (!named && causes.size() >= parents_.size()))
        break;
      form_.namesCauses = named;
      Function cause = named ? variable(first, atStateAndColon()) : Function{.node = parents_[causes.size()]};
      if (std::ranges::count(causes, cause.node, &Function::node) > 0)
        model_.invalid(first.at, "definitions.cause-twice", {first.text});
      if (named && !tokens_.accept(":")) tokens_.expect("=");
      causes.push_back(std::move(cause));
      form_.numbers.push_back(arithmetic_.argument());
    }
    if (atStatementEnd(tokens_)) tokens_.expected(")");
    const auto isCause = [&](NodeId node) { return std::ranges::count(causes, node, &Function::node) > 0; };
    if (!tokens_.accept(")") || causes.empty() || !std::ranges::all_of(parents_, isCause))
      model_.invalid(at_, "definitions.noisy-or-arguments", {name(child_.variable)});
    if (leak) form_.numbers.push_back(*std::move(leak));
    return function;
  }

  void resolve(Function& function, bool logical) {
    for (Function& argument : function.arguments) resolve(argument, isLogical(function.kind));
    if (function.kind != FunctionKind::Variable || !model_.ok()) return;
    const Network& network = model_.network();
    if (function.namesState) {
      function.values = condition(network, {function.node, function.on}).values;
    } else if (std::optional<Function> meaning = bareVariable(network, function.node, logical)) {
      function = *std::move(meaning);
    } else {
      refuseStates(function.node, logical ? "definitions.which-is-on" : "definitions.states-not-numbers");
    }
  }

  void resolveChild() {
    const Network& network = model_.network();
    const NodeId node = child_.variable;
    const bool logical = isLogical(form_.function.kind);
    if ((logical || child_.state >= 0) && network.stateCount(node) != 2)
      return refuseStates(node, "definitions.needs-two-states");
    std::optional<Function> meaning =
        child_.state >= 0 ? condition(network, child_) : bareVariable(network, node, logical);
    if (!meaning)
      return refuseStates(node,
                          logical ? "definitions.which-is-on-in-child" : "definitions.states-not-numbers");
    form_.child = *std::move(meaning);
  }

  void refuseStates(NodeId node, std::string_view key) {
    const Variable& variable = model_.variable(node);
    model_.invalid(at_, key, {variable.name, join(variable.states, ", "), variable.states.back()});
  }

  ModelBuilder& model_;
  Tokenizer& tokens_;
  ArithmeticReader& arithmetic_;
  Offset at_ = tokens_.peek().at;
  Finding child_;
  bool headed_;
  NodeSet parents_;  ///< Those of the heading that are not fixed.
  double operands_ = 0;
  TableForm form_;
};

}  // namespace

bool isNoisyOrWord(std::string_view word) {
  const std::string lower = lowered(word);
  return lower == "noisy-or" || lower == "noisyor" || lower == "noisy_or";
}

bool atRule(ModelBuilder& model, Tokenizer& tokens, const ArithmeticReader& arithmetic) {
  const Token first = tokens.peek();
  if (parseProbability(first.text)) return false;
  bool found = false;
  while (!found && !atStatementEnd(tokens)) {
    const Token token = tokens.next();
    if (!token.isName()) continue;
    const bool variable = model.has(token.text) && !model.variable(model.mention(token)).isFixed();
    found = token.kind == TokenKind::Quoted ? variable
                                            : (token.text != "+" && functionNamed(token.text)) ||
                                                  isNoisyOrWord(token.text) || token.text.starts_with("¬") ||
                                                  (variable && !arithmetic.isParameter(token.text) &&
                                                   isParameterName(halfWidth(token.text)));
  }
  tokens.seek(first.at);
  return found;
}

TableForm readRule(ModelBuilder& model, Tokenizer& tokens, ArithmeticReader& arithmetic,
                   const Evidence& terms, bool headed) {
  return RuleReader(model, tokens, arithmetic, terms, headed).read();
}

NodeId tableVariable(ModelBuilder& model, const Token& name) {
  const NodeId node = model.mention(name);
  const Variable& variable = model.variable(node);
  if (variable.isContinuous()) model.invalid(name.at, "formats.continuous-with-states", {name.text});
  if (variable.isSelected()) model.invalid(name.at, "kinds.selected-table", {name.text});
  if (variable.states.empty()) model.invalid(name.at, "formats.declare-states", {name.text});
  return node;
}

}  // namespace bayesball
