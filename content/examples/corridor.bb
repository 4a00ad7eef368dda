bayesball 1
title "A robot in a corridor"
source "Invented numbers, written for Bayesball"

# Six cells in a ring, with doors at 1, 2 and 5. The robot tries to go one cell on at each step.
X0 "Cell before" {1, 2, 3, 4, 5, 6} at (0, 0)
X1 "Cell now" {1, 2, 3, 4, 5, 6} at (180, 0)
S1 "Sensor" {door, wall} at (180, 110)

X0 -> X1 -> S1

P(X0) = 1/6, 1/6, 1/6, 1/6, 1/6, 1/6

P(X1 | X0)
  1: 0.1, 0.8, 0.1, 0, 0, 0
  2: 0, 0.1, 0.8, 0.1, 0, 0
  3: 0, 0, 0.1, 0.8, 0.1, 0
  4: 0, 0, 0, 0.1, 0.8, 0.1
  5: 0.1, 0, 0, 0, 0.1, 0.8
  6: 0.8, 0.1, 0, 0, 0, 0.1

P(S1 = door | X1) = 0.9, 0.9, 0.1, 0.1, 0.9, 0.1

question sequence="door, door, wall, wall"
question targets="X1" evidence="S1=door"
question from="X0" to="S1" given="X1"
question node="X1"

ko title "복도의 로봇"
ko X0 "이전 칸"
ko X1 "지금 칸"
ko S1 "센서" {문, 벽}
