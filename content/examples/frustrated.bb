bayesball 1
title "Four who would all disagree"
source "Invented numbers, written for Bayesball"

A {no, yes} at (100, 0)
B {no, yes} at (0, 200)
C {no, yes} at (200, 200)
D {no, yes} at (100, 130)

A -- B -- C -- A
D -- {A, B, C}

potential(A)
  no: 1
  yes: 2

potential(A, B)
  no, no: 1
  yes, yes: 1
  *: 5

potential(A, C)
  no, no: 1
  yes, yes: 1
  *: 5

potential(A, D)
  no, no: 1
  yes, yes: 1
  *: 5

potential(B, C)
  no, no: 1
  yes, yes: 1
  *: 5

potential(B, D)
  no, no: 1
  yes, yes: 1
  *: 5

potential(C, D)
  no, no: 1
  yes, yes: 1
  *: 5

question targets="A" evidence=""
question from="A" to="B" given="C, D"
question node="A"

ko title "서로 반대하려는 네 사람"
ko A, B, C, D {아니요, 예}
