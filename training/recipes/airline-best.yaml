description: Sentiment of airline tweets, by roberta-base.
base: FacebookAI/roberta-base
labels: sentiment
train: ["airline/train[:92%]"]
validation: ["airline/train[92%:]"]
test: [airline/test]
config: {attention_probs_dropout_prob: 0.0}
epochs: 2
learning_rate: 3.0e-5
max_length: 64
freeze_layers: 3
