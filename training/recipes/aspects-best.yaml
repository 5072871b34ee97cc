description: >-
  Tags aspects and opinions in reviews of restaurants and laptops, links them and gives each aspect a
  polarity. It is aspects-pooled, trained further on SemEval's labels alone.
architecture: multihead
heads: [sentiment, terms]
base: FacebookAI/roberta-base
start_from: aspects-pooled/seed-1
train:
  - rest14/train[:90%]
  - lap14/train[:90%]
  - triplets_14res/train[:90%]
  - triplets_14res/validation[:90%]
  - triplets_14lap/train
validation:
  - rest14/train[90%:]
  - lap14/train[90%:]
  - triplets_14res/train[90%:]
test: [rest14/test, lap14/test, triplets_14res/test]
epochs: 2
batch_size: 24
learning_rate: 3.0e-5
max_length: 96
freeze_layers: 3
