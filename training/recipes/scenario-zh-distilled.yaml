description: The architecture of scenario-zh, distilled from scenario-zh-bert.
architecture: multihead
heads: [terms]
labels: scenario
base: google-bert/bert-base-chinese
keep_layers: [0, 1, 2]
width: 256
feed_forward_width: 512
config: {attention_probs_dropout_prob: 0.0}
train: [cars/train, cars/train, cars_rest/train, cars_rest/train, cars_written/train, cars_written/train]
unlabelled: [cars_unlabelled/train]
validation: [cars/validation]
test: [cars/test]
teachers: [scenario-zh-bert/seed-1]
specialists: {cars_written: "", cars_rest: "", cars: ""}
epochs: 4
batch_size: 64
learning_rate: 6.0e-4
max_length: 64
int8: true
