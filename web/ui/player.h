#pragma once

#include "web/ui/blocks/piece.h"
#include "web/ui/options.h"

namespace bayesball::ui {

/// Back, Play, Next, seek and speed, with the step's sentence.
class Player {
 public:
  double speed = 1;

  void play(Presenter& presenter);
  void pause() { playing_ = false; }
  /// Goes on to the next step once this one has had time to be read.
  void tick(Presenter& presenter, double seconds);
  /// When `tick` will next do so; negative if it will not.
  double dueIn(double seconds) const;
  /// The arrow keys, PageUp, PageDown, Home and End.
  bool onKey(Presenter& presenter, std::string_view key);

  /// The card, with room for the `longest` sentence. A scene's actions take the place of the buttons. The
  /// piece refers to this player and to the scene on show.
  Piece layOut(Presenter& presenter, const Options& options, const Text& longest, const Space& space);

 private:
  void seek(Presenter& presenter, int step);
  Piece seekBar(Presenter& presenter, const Space& space, float width, bool locked);
  std::vector<Piece> buttons(Presenter& presenter, const Options& options, const Space& space);

  bool playing_ = false;
  int timedStep_ = -1;
  double due_ = 0;
};

}  // namespace bayesball::ui
