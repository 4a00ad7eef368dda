bayesball 1
title "Monty Hall"
source "The puzzle posed by Selvin in The American Statistician (1975)"

C "Door with the car" {1, 2, 3} at (0, 0)
F "Door you pick" {1, 2, 3} at (180, 0)
H "Door the host opens" {1, 2, 3} at (90, 120)

C -> H <- F

P(C) = 1/3, 1/3, 1/3

P(F) = 1/3, 1/3, 1/3

# The host opens neither the door with the car nor the chosen one, and tosses a coin when two are left.
P(H | C, F)
  1, 1: 0, 1/2, 1/2
  1, 2: 0, 0, 1
  1, 3: 0, 1, 0
  2, 1: 0, 0, 1
  2, 2: 1/2, 0, 1/2
  2, 3: 1, 0, 0
  3, 1: 0, 1, 0
  3, 2: 1, 0, 0
  3, 3: 1/2, 1/2, 0

question targets="C" evidence="F=1, H=3"
question from="C" to="F" given="H"
question node="C"

ko title "몬티 홀 문제"
ko C "자동차가 있는 문"
ko F "처음 고른 문"
ko H "사회자가 연 문"
ko C, F, H {1번, 2번, 3번}
