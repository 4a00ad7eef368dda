#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/scene/catalogue.h"
#include "core/scene/figure.h"

// What one step shows, as data. The front end, the text version and every export render the same scene, so a
// view says only what is there, never where or in which colour. Ids are unique in a scene and hold no
// language, because they are the handles of keyboard focus and of tests.
namespace bayesball {

struct Control {
  enum class Kind : std::uint8_t {
    Button,
    Toggle,    ///< A button that shows `selected`. Neighbouring toggles read as a choice.
    Menu,      ///< A button that opens `items`, after running its action if it has one.
    Slider,    ///< `number` between `low` and `high`, shown as `value`. Acts while it moves.
    Field,     ///< One line of text, `value`. Acts on Enter and on leaving it.
    TextArea,  ///< Several lines of text, `value`. Acts while it is typed in.
  };

  Kind kind = Kind::Button;
  std::string id;
  Text label;
  Action action;
  bool selected = false;
  bool primary = false;
  bool enabled = true;
  bool editsQuestion = false;  ///< Hidden where an instructor has locked the question.
  Tone tone = Tone::Plain;
  std::string spoken;  ///< The name for assistive technology, where `label` is only a sign.
  std::string value;
  std::string submit;  ///< Of a field: the id of the button that Enter presses.
  int letters = 0;     ///< Of a field: its width, or 0 for that of its value.
  bool wraps = false;  ///< Of a field: it holds prose, which it shows on as many lines as that takes.
  double number = 0;
  double low = 0;
  double high = 1;
  double step = 0.01;
  std::vector<Control> items;
};

Control button(std::string id, Text label, Action action);
Control toggle(std::string id, Text label, bool selected, Action action);
Control menu(std::string id, Text label, std::vector<Control> items);
Control slider(std::string id, Text label, double number, double low, double high, double step,
               Action action);
Control field(std::string id, Text label, std::string value, Action action);

struct Paragraph {
  enum class Style : std::uint8_t {
    Body,
    Note,  ///< Smaller and quieter.
    Heading,
    Callout,     ///< In a box tinted by `tone`: a verdict, feedback, an error.
    Disclosure,  ///< A heading whose action opens and closes what follows. It is `lit` while that is open.
    Contents,    ///< A line of a table of contents: a label, a span that is a tab, and words.
  };
  Text text;
  Style style = Style::Body;
  Tone tone = Tone::Plain;
  Text badge;      ///< A pill after the text, in `tone`: "open", "4 multiplications so far".
  std::string id;  ///< With `action`, the whole paragraph is a button.
  Action action;
  bool lit = false;
};

/// Display mathematics. `right` starts with its relation, on which the lines align; long lines break.
struct Equation {
  Formula left;
  Formula right;
  bool muted = false;
  /// By default its place. A line whose tag is new starts as a copy of the one above, and turns into itself.
  Tag tag = 0;
};
struct Derivation {
  std::vector<Equation> lines;
};

struct Cell {
  Text text;
  Tone fill = Tone::Plain;  ///< A tinted ground; Muted greys the text instead.
  bool chosen = false;      ///< Outlined.
  std::string id;           ///< With `action`, the cell is a button, or a field if `editable`.
  Action action;
  bool editable = false;  ///< The action gets the typed text, or a whole pasted block.
  std::string spoken;     ///< The name for assistive technology; by default, the row read out.
  bool struck = false;    ///< Crossed out, as a row is that disagrees with the evidence.
  /// A bar beside the number, in pieces that lie end to end. A full bar has the length 1.
  std::vector<float> bar;
  Tag tag = 0;  ///< Needed only where another cell or a chart's bar comes from this one.
  /// The cells that it is made of. If the bar has a piece for each, their bars travel here; if not, their
  /// numbers do.
  std::vector<Tag> from;
};

/// Rows are made when they are drawn, so a long table costs what is visible. `row` must own what it uses.
struct Table {
  Text caption;
  std::vector<Cell> header;
  std::size_t rowCount = 0;
  std::function<std::vector<Cell>(std::size_t)> row;
  bool prose = false;  ///< Cells hold words: align them left and wrap them. Otherwise, right and unbroken.
  std::string joiner;  ///< A sign between the table before and this one: "×", "→".
  /// The row to scroll to. Without it, only the first few hundred are searched for a chosen or a lit cell.
  std::optional<std::size_t> litRow;
  Tone tone = Tone::Plain;  ///< Of its bars.
  Tag tag = 0;              ///< By default it is known by its caption and its header.
};
Table tableOf(std::vector<Cell> header, std::vector<std::vector<Cell>> rows);

/// Side by side, wrapping to further rows.
struct Tables {
  std::vector<Table> tables;
};

struct BarChart {
  Text caption;
  std::vector<Bar> bars;
};

/// A row of controls that wraps. Exports leave it out.
struct Controls {
  Text label;
  std::vector<Control> controls;
};

struct Plot {
  struct Series {
    enum class Kind : std::uint8_t {
      Line,
      DashedLine,
      DottedLine,
      Area,
      Band,  ///< A range about a line: each x comes twice, with the low end and then the high end.
      Dots,
    };
    Kind kind = Kind::Line;
    Tone tone = Tone::Asked;
    Text label;  ///< For the legend.
    std::vector<Point> points;
  };
  /// A point that can be dragged along x, or moved by the arrow keys. The action gets the new x.
  struct Handle {
    std::string id;
    Text label;
    Point at;
    Action action;
  };
  Text caption;  ///< Says in words what the plot shows; it is also the text alternative.
  Text xLabel;
  Text yLabel;
  Point low;  ///< The corners of the plotted range; here y grows upward.
  Point high;
  bool square = false;
  std::vector<Series> series;
  std::vector<Handle> handles;
  bool logX = false;    ///< Each power of ten takes the same room. No x may be 0 or less.
  bool wholeX = false;  ///< x counts something, so only whole numbers are marked.
};
/// Side by side where there is room.
struct Plots {
  std::vector<Plot> plots;
};

/// Small graphs in a grid.
struct Gallery {
  struct Item {
    Figure figure;
    Text caption;
    Tone tone = Tone::Plain;
    bool selected = false;
    std::string id;
    Action action;
  };
  std::vector<Item> items;
};

/// Places to go, as cards in a grid. Exports leave them out.
struct Tiles {
  struct Tile {
    std::string id;
    Text title;
    Text text;
    Action action;
    Figure figure;   ///< A small picture,
    Formula emblem;  ///< or a sign in its place, or neither.
    int done = 0;    ///< A row of `parts` marks, of which so many are filled.
    int parts = 0;
    Text status;  ///< Beside the marks, in `tone`: "3 of 4 lessons", "start here".
    Tone tone = Tone::Muted;
    std::vector<Control> links;  ///< Buttons along its foot.
  };
  std::vector<Tile> tiles;
};

/// Sieves side by side over one basin. A copy of every token is dropped on each, so each tests them all.
struct Sieves {
  enum class Place : std::uint8_t { Above, Caught, Through };
  struct Sieve {
    Text name;
    bool atWork = false;  ///< This step is about its test.
  };
  struct Token {
    Tag tag = 0;
    Text name;                     ///< A letter or two.
    Text description;              ///< For assistive technology and exports.
    std::vector<float> histogram;  ///< The tallest bar is 1.
    std::vector<Place> places;     ///< Of its copy, for each sieve.
    bool collected = false;        ///< Its copies are all through, and lie in the basin as one.
    Tone tone = Tone::Plain;
    bool selected = false;
    std::string id;
    Action action;
  };
  std::vector<Sieve> sieves;
  std::vector<Token> tokens;
  Text basin;
  Text basinMeaning;  ///< What the name stands for.
};

/// Groups that are compared, a row each: what the group is made of, and how it fares.
struct Mixtures {
  struct Part {
    Text name;
    double share = 0;  ///< The shares of a row sum to 1.
  };
  struct Row {
    Text name;
    std::vector<Part> parts;       ///< May be none.
    std::optional<double> length;  ///< From 0 to 1; nothing while it is not known yet.
    Text value;
    bool best = false;
  };
  Text partsHeading;
  Text valueHeading;
  std::vector<Row> rows;
};

/// A distribution laid along the line from 0 to 1, and the random number that falls on it.
struct Lottery {
  struct Part {
    Text name;
    double share = 0;  ///< The shares sum to 1.
    Tag from = 0;      ///< The cell whose bar it was.
  };
  Text caption;
  std::vector<Part> parts;
  std::optional<double> number;       ///< Nothing before it falls, or where the state is not drawn.
  std::optional<std::size_t> chosen;  ///< The part that it fell on, or that the evidence fixes.
  Tone tone = Tone::Asked;            ///< Of that part.
  Tag tag = 0;                        ///< One with a new tag has its number fall anew.
};

/// Particles, heaped over the states that they are in.
struct Swarm {
  struct Particle {
    std::size_t state = 0;
    double weight = 1;  ///< From 0 to 1, which is the full size. At 0 it is drawn as a cross.
    Tag tag = 0;
    Tag from = 0;  ///< The particle that it is a copy of.
  };
  Text caption;
  std::vector<Text> states;
  std::vector<Particle> particles;
  std::vector<Text> values;  ///< Under each state, or none: its share of the particles or of their weight.
};

/// Small black and white pictures, side by side.
struct Bitmaps {
  struct Bitmap {
    Text caption;
    int width = 1;
    std::vector<float> ink;  ///< By pixel, row after row: 0 is paper and 1 is ink.
    std::vector<int> lit;    ///< Pixels that are outlined, the chief one first.
    /// With `action`, it can be drawn on. The action gets "1" to ink or "0", and then the stroke's pixels.
    std::string id;
    Action action;
  };
  std::vector<Bitmap> bitmaps;
};

using Block = std::variant<Paragraph, Derivation, Tables, BarChart, Controls, Plots, Gallery, Tiles, Sieves,
                           Mixtures, Lottery, Swarm, Bitmaps>;

/// A titled card. The cards share the space beside the graph, and each scrolls if it must.
struct Panel {
  std::string id;
  Text title;
  std::vector<Block> blocks;
  bool followsEnd = false;  ///< Keeps its last line in sight, as a growing derivation needs.
  bool half = false;        ///< Two such panels in a row stand side by side where there is room.
  /// The block that holds the step's numbers. It stays in sight when the rest does not fit.
  std::optional<std::size_t> keyBlock;
  bool reading = false;   ///< A text to be read before the rest, and set like a page of a book.
  bool untitled = false;  ///< Its content speaks for itself, so the title is only read out.
  Formula formula;        ///< Across from the title: what the panel works out.
};

/// A place in the question that can be clicked into, and the signs that come before it.
struct Blank {
  Formula before;
  /// A toggle or a menu, whose label is what the place holds. It is `selected` while clicks on the graph fill
  /// it.
  Control control;
  bool empty = false;  ///< The label is only an invitation: "+ observe".
};

enum class Layout : std::uint8_t {
  Stage,  ///< The graph, and the panels beside it.
  Page,   ///< Something to read or to answer: the panels come first, on one card with the graph.
  Cover,  ///< The first panel shares a card with the graph. The others follow without cards, and no sentence.
  List,   ///< The panels one below another, without cards.
  Pair,   ///< Two cards to compare: the first panel under the figure, and the second under its twin.
};

struct Scene {
  Text sentence;                  ///< What this step does and why, in a plain sentence or two.
  Formula formula;                ///< The step's line of mathematics, for `explain`; the panels show it too.
  Text question;                  ///< Above the graph: P(X₄), a ⫫ b | c ?
  std::vector<Control> controls;  ///< Beside the question; hidden where the question is locked.
  Text hint;                      ///< Below the graph: what a click on it does.
  Figure figure;
  std::vector<Panel> panels;
  bool waits = false;    ///< The student is asked something here, so Play stops.
  Text hintWithoutBars;  ///< Stands in for `hint` where the nodes' bars are too small to click.
  /// The question as its own control, drawn in its place where it is not locked: P( · | · ).
  std::vector<Blank> blanks;
  Formula afterBlanks;
  /// If any, they stand at the foot in place of the player, and so are always in sight: Check, Next problem.
  std::vector<Control> actions;
  Layout layout = Layout::Stage;
  Figure twin;  ///< In a `Pair`: the same diagram with other marks.
};

/// Among the scene's actions and the controls of its panels, or null.
const Control* findControl(const Scene& scene, std::string_view id);
/// The scene's sentence, after its text for reading if it has one: all that a listener needs.
Text narration(const Scene& scene);

}  // namespace bayesball
