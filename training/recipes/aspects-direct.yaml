description: roberta-base, trained on SemEval's terms and on made-up sentences about computers.
architecture: multihead
heads: [sentiment, terms]
base: FacebookAI/roberta-base
config: {attention_probs_dropout_prob: 0.0}
train:
  - rest14/train[:90%]
  - lap14/train[:90%]
  - lap14/train[:90%]
  - triplets_14res/train[:90%]
  - triplets_14res/validation[:90%]
  - triplets_14lap/train
  - reviews_written_computers/train[:50%]
validation:
  - rest14/train[90%:]
  - lap14/train[90%:]
  - triplets_14res/train[90%:]
test: [rest14/test, lap14/test, triplets_14res/test]
epochs: 3
batch_size: 24
learning_rate: 5.0e-5
head_learning_rate: 1.0e-3
max_length: 96
