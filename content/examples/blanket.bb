bayesball 1
title "A Markov blanket"
source "Written for Bayesball, to go with Bishop, Pattern Recognition and Machine Learning (2006), section 8.2.2"

# The blanket of x is b and c (parents), e and f (children) and d (a co-parent). a and g are outside it.
a {no, yes} at (50, 0)
b {no, yes} at (50, 100)
c {no, yes} at (170, 100)
d {no, yes} at (-10, 200)
x {no, yes} at (110, 200)
e {no, yes} at (50, 300)
f {no, yes} at (170, 300)
g {no, yes} at (170, 400)

a -> b
{b, c} -> x
{d, x} -> e
x -> f -> g

P(a = yes) = 0.4

P(b = yes | a)
  no: 0.2
  yes: 0.7

P(c = yes) = 0.5

P(d = yes) = 0.3

P(x = yes | b, c)
  no, no: 0.1
  no, yes: 0.4
  yes, no: 0.6
  yes, yes: 0.9

P(e = yes | d, x)
  no, no: 0.1
  no, yes: 0.7
  yes, no: 0.6
  yes, yes: 0.9

P(f = yes | x)
  no: 0.3
  yes: 0.8

P(g = yes | f)
  no: 0.2
  yes: 0.9

question targets="x" evidence="e=yes"
question from="x" to="d" given="e"
question node="x"

ko title "마르코프 블랭킷"
ko a, b, c, d, x, e, f, g {아니요, 예}
