description: >-
  Whether a Chinese sentence describes a usage scenario, by bert-base-chinese with the paper's settings.
base: google-bert/bert-base-chinese
labels: scenario
train: [cars/train]
validation: [cars/validation]
test: [cars/test]
config: {attention_probs_dropout_prob: 0.0}
epochs: 8
batch_size: 128
learning_rate: 2.0e-5
max_length: 32
# For the paper's optional search, add: grid: {learning_rate: [2.0e-5, 5.0e-5], epochs: [4, 8]}
