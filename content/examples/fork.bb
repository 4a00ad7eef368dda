bayesball 1
title "Fork: tail-to-tail"
source "The graph of Bishop, Pattern Recognition and Machine Learning (2006), section 8.2.1; story and numbers written for Bayesball"

c "Flu" {no, yes} at (70, 0)
a "Fever" {no, yes} at (0, 100)
b "Cough" {no, yes} at (140, 100)

a <- c -> b

P(c = yes) = 0.2

P(a = yes | c)
  no: 0.1
  yes: 0.9

P(b = yes | c)
  no: 0.2
  yes: 0.7

question targets="b" evidence="a=yes"
question from="a" to="b" given="c"
question node="a"

ko title "갈래: 꼬리 대 꼬리"
ko c "독감"
ko a "열"
ko b "기침"
ko a, b, c {아니요, 예}
