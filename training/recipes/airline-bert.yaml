description: Sentiment of airline tweets, by bert-base as in the original.
base: google-bert/bert-base-uncased
labels: sentiment
train: ["airline/train[:92%]"]
validation: ["airline/train[92%:]"]
test: [airline/test]
config: {attention_probs_dropout_prob: 0.0}
epochs: 1
learning_rate: 4.0e-5
max_length: 64
