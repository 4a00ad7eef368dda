bayesball 1
title "Collider: head-to-head"
source "The fuel gauge of Bishop, Pattern Recognition and Machine Learning (2006), section 8.2.1"

a "Battery" {flat, charged} at (0, 0)
b "Fuel" {empty, full} at (140, 0)
c "Gauge" {empty, full} at (70, 100)

a -> c <- b

P(a = charged) = 0.9

P(b = full) = 0.9

P(c = full | a, b)
  flat, empty: 0.1
  flat, full: 0.2
  charged, empty: 0.2
  charged, full: 0.8

question targets="b" evidence="c=empty"
question from="a" to="b" given="c"
question node="a"

ko title "충돌: 머리 대 머리"
ko a "배터리" {방전, 충전}
ko b "연료" {없음, 가득}
ko c "연료 계기" {없음, 가득}
