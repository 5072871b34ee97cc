description: >-
  default-teacher, trained further to tag aspects, opinions and scenarios in any kind of review. It is
  the main teacher of the default model.
architecture: multihead
heads: [sentiment, terms]
base: FacebookAI/roberta-base
start_from: default-teacher/seed-1
train:
  - reviews_tagged/train
  - reviews_written_tagged/train
  - reviews/train[:15%]
  - reviews_written/train[:15%]
  - rest14/train[:90%]
  - lap14/train[:90%]
  - triplets_14res/train[:90%]
  - triplets_14lap/train
validation:
  - reviews/validation
  - reviews_tagged/validation
  - rest14/train[90%:]
  - lap14/train[90%:]
  - triplets_14res/train[90%:]
test: [rest14/test, lap14/test, triplets_14res/test, reviews_tagged/test, reviews/test]
epochs: 2
learning_rate: 6.0e-5
head_learning_rate: 1.0e-3
max_length: 80
freeze_layers: 3
