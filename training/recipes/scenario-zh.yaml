description: >-
  The Chinese model that suggestmine bundles. It says whether a sentence describes a usage scenario, and
  tags its scenarios and product features.
architecture: multihead
heads: [terms]
labels: scenario
base: google-bert/bert-base-chinese
keep_layers: [0, 1, 2]
width: 256
feed_forward_width: 512
config: {attention_probs_dropout_prob: 0.0}
train: [cars/train, cars_rest/train, cars_more/train, cars_written/train]
validation: [cars/validation]
test: [cars/test]
freeze_word_embeddings: false
epochs: 4
batch_size: 64
learning_rate: 6.0e-4
head_learning_rate: 2.0e-3
max_length: 64
int8: true
