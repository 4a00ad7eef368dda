bayesball 1
title "Chain: head-to-tail"
source "The graph of Bishop, Pattern Recognition and Machine Learning (2006), section 8.2.1; story and numbers written for Bayesball"

a "Rain" {no, yes} at (0, 0)
c "Traffic jam" {no, yes} at (0, 100)
b "Late" {no, yes} at (0, 200)

a -> c -> b

P(a = yes) = 0.3

P(c = yes | a)
  no: 0.2
  yes: 0.8

P(b = yes | c)
  no: 0.1
  yes: 0.6

question targets="b" evidence=""
question from="a" to="b" given="c"
question node="a"

ko title "사슬: 머리 대 꼬리"
ko a "비"
ko c "교통 체증"
ko b "지각"
ko a, b, c {아니요, 예}
