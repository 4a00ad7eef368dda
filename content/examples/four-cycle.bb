bayesball 1
title "A four-cycle Markov random field"
source "The misconception example of Koller and Friedman, Probabilistic Graphical Models (2009), chapter 4"

A {0, 1} at (80, 0)
B {0, 1} at (160, 80)
C {0, 1} at (80, 160)
D {0, 1} at (0, 80)

A -- B -- C -- D -- A

potential(A, B)
  0, 0: 30
  0, 1: 5
  1, 0: 1
  1, 1: 10

potential(B, C)
  0, 0: 100
  1, 1: 100
  *: 1

potential(C, D)
  0, 1: 100
  1, 0: 100
  *: 1

potential(D, A)
  0, 0: 100
  1, 1: 100
  *: 1

question targets="B" evidence=""
question from="A" to="C" given="B, D"
question node="A"

ko title "네 노드 고리의 마르코프 랜덤 필드"
