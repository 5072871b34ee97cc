description: Many clusters of a pretrained encoder's sentence embeddings. It sees no labels.
architecture: sentence-k-means
base: sentence-transformers/all-MiniLM-L6-v2
config: {aspects: 150}
train: ["reviews_restaurants/train[:50%]"]
validation: [citysearch/validation]
test: [citysearch/test]
seeds: [1, 2, 3, 4, 5]
