bayesball 2
title "The best pair"
source "After Bishop, Pattern Recognition and Machine Learning, table 8.1"

x {0, 1} at (0, 0)
y {0, 1} at (140, 0)

x -> y

P(x, y)
  0, 0: 0.3
  0, 1: 0.3
  1, 0: 0.4
  1, 1: 0

question targets="x" evidence=""
question from="x" to="y" given=""
question node="x"

ko title "가장 확률이 큰 쌍"
