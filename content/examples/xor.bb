bayesball 1
title "Xor: connected, yet independent"
source "Bernstein's example of pairwise independence"

A "First coin" {0, 1} at (0, 0)
B "Second coin" {0, 1} at (140, 0)
C "A xor B" {0, 1} at (70, 100)

A -> C <- B

P(A) = 1/2, 1/2

P(B) = 1/2, 1/2

P(C = 1 | A, B)
  0, 0: 0
  0, 1: 1
  1, 0: 1
  1, 1: 0

question targets="A" evidence="C=1"
question from="A" to="C" given=""
question node="A"

ko title "XOR: 연결되어 있지만 독립"
ko A "첫째 동전"
ko B "둘째 동전"
ko C "A xor B"
