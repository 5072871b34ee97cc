description: A baseline for scenario-zh-bert. Naive Bayes on TF-IDF of characters.
labels: scenario
train: [cars/train]
validation: [cars/validation]
test: [cars/test]
architecture: tfidf
config: {classifier: naive-bayes}
grid: {alpha: [0.03, 0.1, 0.3], words: [2, 3]}
