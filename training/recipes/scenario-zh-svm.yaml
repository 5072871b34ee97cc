description: A baseline for scenario-zh-bert. A linear support vector machine on TF-IDF of characters.
labels: scenario
train: [cars/train]
validation: [cars/validation]
test: [cars/test]
architecture: tfidf
config: {classifier: linear-svc}
grid: {C: [0.5, 2, 8], words: [2, 3]}
