#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "core/explain/question.h"
#include "core/formats/limits.h"
#include "core/formats/readers.h"
#include "core/strings.h"

// Graphviz's DOT, and DAGitty's dialect of it, which adds <-, <-> and attributes without values.
namespace bayesball {
namespace {

struct EdgeStyle {
  std::string direction;
  bool invisible = false;
  bool headless = false;
};

struct Operand {
  Token arrow;  ///< The one before it.
  NodeSet nodes;
};

/// A pair of braces that is still open.
struct Scope {
  EdgeStyle style;
  NodeSet members;
  std::vector<Operand> chain;  ///< The statement so far.
  Token arrow;                 ///< Read, and waiting for its right side.
};

class DotReader {
 public:
  explicit DotReader(ModelBuilder& model) : model_(model), tokens_(model, kDotLexicon) {}

  void read() {
    tokens_.acceptWord("strict");
    const Token type = tokens_.name();
    dagitty_ = !type.isWord("digraph") && !type.isWord("graph");
    model_.network().undirected = type.isWord("graph");
    if (type.isWord("pag") || type.isWord("mag"))
      model_.fail(ErrorCode::Unsupported, type.at, "formats.ancestral-graph", {type.text});
    if (tokens_.peek().isName()) model_.setTitle(tokens_.next().text);
    tokens_.expect("{");
    scopes_.emplace_back();
    while (!scopes_.empty() && model_.ok()) step();
    tokens_.accept(";");
    if (!tokens_.atEnd()) model_.warn("formats.text-skipped", {tokens_.peek().text});
    if (!model_.ok()) return;
    warnOfSplitNames();
    for (Variable& variable : model_.network().variables) {
      if (variable.position && !dagitty_)
        variable.position->y = 0 - variable.position->y;  // Graphviz's grows upward.
    }
    setRoles(model_, roles_);
  }

 private:
  void step() {
    const bool waiting = scopes_.back().arrow.isArrow();
    if (!waiting && (tokens_.accept(";") || tokens_.accept(","))) return;
    if (!waiting && !tokens_.until("}")) return closeScope();
    if (tokens_.acceptWord("subgraph")) {
      if (tokens_.peek().isName()) tokens_.next();
      if (!tokens_.peek().isSymbol("{")) tokens_.expected("{");
    }
    if (tokens_.accept("{")) {
      scopes_.push_back({scopes_.back().style, {}, {}, {}});
      model_.within(static_cast<double>(scopes_.size()), kMaxModelNesting, tokens_.peek().at,
                    "formats.too-deep");
      return;
    }
    const Token name = tokens_.name();
    if (!waiting && tokens_.accept("=")) {
      const std::string text = value();
      if (name.isWord("label") && scopes_.size() == 1) model_.setTitle(text);
    } else if (!waiting && !dagitty_ &&
               (name.isWord("node") || name.isWord("edge") || name.isWord("graph"))) {
      EdgeStyle unused;
      attributes({}, name.isWord("edge") ? scopes_.back().style : unused);
    } else {
      NodeSet nodes = {node(name)};
      while (!dagitty_ && tokens_.accept(",")) nodes.push_back(node(tokens_.name()));
      operand(std::move(nodes));
    }
  }

  NodeId node(const Token& name) {
    const bool broken = name.text.find_first_of("\r\n") != kNowhere;
    const std::string flat = broken ? model_.oneLine(name.text) : std::string();
    const NodeId node = model_.mention(flat.empty() ? name : Token{name.kind, flat, name.at});
    while (tokens_.accept(":")) tokens_.name();  // A port.
    const Token& next = tokens_.peek();
    const Offset end = name.at + name.text.size();
    if (name.kind == TokenKind::Word && next.kind == TokenKind::Word && next.at == end + 1 &&
        model_.text()[end] == ' ' && neighbours_.size() < kMaxModelVariables)
      neighbours_.emplace_back(name, next);
    return node;
  }

  void closeScope() {
    NodeSet members = std::move(scopes_.back().members);
    scopes_.pop_back();
    std::ranges::sort(members);
    members.erase(std::ranges::unique(members).begin(), members.end());
    if (!scopes_.empty()) operand(std::move(members));
  }

  void operand(NodeSet nodes) {
    Scope& scope = scopes_.back();
    if (scopes_.size() > 1) scope.members.insert(scope.members.end(), nodes.begin(), nodes.end());
    scope.chain.push_back({std::exchange(scope.arrow, {}), std::move(nodes)});
    model_.within(static_cast<double>(scope.chain.size()), kMaxModelEdges, tokens_.peek().at,
                  "formats.too-many-edges");
    EdgeStyle style = scope.style;
    attributes(scope.chain.size() == 1 ? scope.chain[0].nodes : NodeSet(), style);
    if (tokens_.peek().isArrow()) {
      scope.arrow = tokens_.next();
      return;
    }
    for (std::size_t i = 1; i < scope.chain.size() && !style.invisible && model_.ok(); ++i) {
      Token arrow = scope.chain[i].arrow;
      // An edge means what the drawing shows.
      if (style.headless) arrow.text = "--";
      if (style.direction == "back") arrow.text = "<-";
      if (style.direction == "both") arrow.text = style.headless ? "<-" : "<->";
      if (style.direction == "none") arrow.text = "--";
      model_.connect(scope.chain[i - 1].nodes, arrow, scope.chain[i].nodes);
      joined_.resize(model_.network().size());
      for (const Operand* side : {&scope.chain[i - 1], &scope.chain[i]}) {
        for (const NodeId node : side->nodes) joined_[node] = true;
      }
    }
    scope.chain.clear();
  }

  void attributes(const NodeSet& nodes, EdgeStyle& style) {
    std::string label;
    std::string position;
    Role role = Role::None;
    while (tokens_.accept("[")) {
      while (tokens_.until("]")) {
        if (tokens_.accept(",") || tokens_.accept(";")) continue;
        const std::string key = lowered(tokens_.name().text);
        const std::string text = tokens_.accept("=") ? value() : "";
        if (key == "dir") style.direction = lowered(text.substr(0, 8));
        if (key == "arrowhead") style.headless = text == "none";
        if (key == "style") style.invisible = text.contains("invis");
        if (key == "label" && text != "\\N") label = text;
        if (key == "pos") position = text;
        if (key == "exposure" || key == "source" || key == "e") role = Role::Exposure;
        if (key == "outcome" || key == "target" || key == "o") role = Role::Outcome;
        if (key == "adjusted" || key == "a") role = Role::Adjusted;
      }
    }
    // One list of attributes may serve many nodes.
    copied_ += static_cast<double>(nodes.size()) * static_cast<double>(label.size() + position.size());
    if (!model_.within(copied_, kMaxModelBytes, tokens_.peek().at, "formats.too-long") || !model_.ok())
      return;
    roles_.resize(model_.network().size());
    for (const NodeId node : nodes) {
      if (!label.empty()) model_.setLabel(node, label);
      model_.setPosition(node, position);
      if (role != Role::None) roles_[node] = role;
    }
  }

  std::string value() {
    if (tokens_.peek().isSymbol("<")) return htmlText();
    std::string text(tokens_.name().text);
    while (tokens_.accept("+")) text += tokens_.name().text;
    return text;
  }

  /// The words of an HTML-like label, without its tags.
  std::string htmlText() {
    const std::string_view text = model_.text();
    std::string words;
    Offset at = tokens_.peek().at + 1;
    for (int depth = 1; at < text.size() && depth > 0; ++at) {
      if (text[at] == '<' || text[at] == '>') {
        depth += text[at] == '<' ? 1 : -1;
        const std::string tag = lowered(text.substr(at, 3));
        if (tag == "<br" || tag == "<td") words += ' ';
      } else if (depth == 1) {
        words += text[at];
      }
    }
    tokens_.seek(at);
    return words;
  }

  /// In this syntax `my var -> y` is three nodes, one of them alone. That is seldom what was meant.
  void warnOfSplitNames() {
    joined_.resize(model_.network().size());
    for (const auto& [first, second] : neighbours_) {
      if (model_.has(second.text) && joined_[model_.find(first)] != joined_[model_.find(second)])
        model_.warn("formats.split-name", {first.text, second.text});
    }
  }

  ModelBuilder& model_;
  Tokenizer tokens_;
  bool dagitty_ = false;
  std::vector<Scope> scopes_;
  std::vector<Role> roles_;
  std::vector<bool> joined_;
  std::vector<std::pair<Token, Token>> neighbours_;  ///< Words with only a space between them.
  double copied_ = 0;
};

}  // namespace

void setRoles(ModelBuilder& model, const std::vector<Role>& roles) {
  std::array<NodeSet, 4> nodes;
  for (std::size_t node = 0; node < roles.size(); ++node)
    nodes[static_cast<std::size_t>(roles[node])].push_back(static_cast<NodeId>(node));
  if (nodes[1].empty() || nodes[2].empty()) return;
  for (std::size_t role = 1; role < nodes.size(); ++role)
    model.network().question[std::string(kRoleKeys[role])] = writeNodes(model.network(), nodes[role]);
}

void readDot(ModelBuilder& model) { DotReader(model).read(); }

}  // namespace bayesball
