# Figures that others published, in percent, to show beside the recipe that reproduces them.
paper-bert: {task9_paper/test: 87.29}
cnn-bert: {task9_a/test: 70.6}
cnn-bert-upsampled: {task9_b/test: 64.3}
cnn-bert-tri: {task9_b/test: 82.0}
