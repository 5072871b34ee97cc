# Figures that others published, in percent, to show beside the recipe that reproduces them.
paper-bert: {task9_paper/test: {accuracy: 87.29}}
# From the experiment notes in github.com/sai-prasanna/suggestion-mining-semeval19.
dan-glove: {task9_a/test: {f1: 38.8}, task9_b/test: {f1: 56.4}}
dan-bert: {task9_a/test: {f1: 60.8}, task9_b/test: {f1: 70.5}}
cnn-bert: {task9_a/test: {f1: 70.6}, task9_b/test: {f1: 58.7}}
cnn-bert-upsampled: {task9_a/test: {f1: 64.8}, task9_b/test: {f1: 64.3}}
cnn-bert-hotels: {task9_b/test: {f1: 64.3}}
cnn-bert-tri: {task9_b/test: {f1: 82.0}}
task9-a-best: {task9_a/test: {f1: 78.1}}
task9-b-best: {task9_b/test: {f1: 85.8}}
airline-forest: {airline/test: {accuracy: 77}}
airline-bert: {airline/test: {accuracy: 83, macro_f1: 75}}
airline-best: {airline/test: {accuracy: 86.9}}
rncrf-rest14: {rest14/test: {aspect_f1: about 85}}
rncrf-lap14: {lap14/test: {aspect_f1: about 78}}
cmla-rest14: {rest14/test: {aspect_f1: about 85}}
cmla-lap14: {lap14/test: {aspect_f1: about 78}}
aspects-best:
  rest14/test: {aspect_f1: 90.0}
  lap14/test: {aspect_f1: 87.4}
  triplets_14res/test: {triplet_f1: 75.6}
abae: {citysearch/test: {food_f1: about 83, staff_f1: about 77, ambience_f1: about 74}}
