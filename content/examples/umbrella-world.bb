bayesball 1
title "The umbrella world"
source "Russell and Norvig, Artificial Intelligence: A Modern Approach"

# Two slices: day 0 holds the prior, and day 1 the transition and the sensor.
Rain0 "Rain yesterday" {yes, no} at (0, 0)
Rain1 "Rain today" {yes, no} at (180, 0)
Umbrella1 "Umbrella seen" {yes, no} at (180, 110)

Rain0 -> Rain1 -> Umbrella1

P(Rain0 = yes) = 0.5

P(Rain1 = yes | Rain0)
  yes: 0.7
  no: 0.3

P(Umbrella1 = yes | Rain1)
  yes: 0.9
  no: 0.2

question sequence="yes, yes, no, yes, yes"
question targets="Rain1" evidence="Umbrella1=yes"
question from="Rain0" to="Umbrella1" given="Rain1"
question node="Rain1"

ko title "우산 세계"
ko Rain0 "어제 비"
ko Rain1 "오늘 비"
ko Umbrella1 "우산이 보임"
ko Rain0, Rain1, Umbrella1 {예, 아니요}
