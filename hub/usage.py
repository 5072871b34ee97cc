"""The part of a card that shows how to call the model."""

from typing import Any

WIDGET = {
    False: [
        "It would be handy to schedule messages.",
        "Take the side entrance, the queue is shorter.",
        "The app freezes when I attach a photo.",
    ],
    True: ["跑山路的时候刹车有点软。", "内饰的做工很细致。"],
}
"""Example texts, by whether the model reads Chinese."""


def task_of(recipe: dict[str, Any]) -> str:
    tagger = recipe["architecture"] in ("rncrf", "cmla")
    return "token-classification" if tagger else "text-classification"


def usage(
    repository: str, recipe: dict[str, Any], run: dict[str, Any], config: dict[str, Any]
) -> str:
    chinese = recipe.get("labels") == "scenario"
    example = WIDGET[chinese][0]
    remote_code = ", trust_remote_code=True" if "auto_map" in config else ""
    parts = []
    # A pipeline cannot give RNCRF its parse.
    if recipe["architecture"] != "rncrf":
        parts.append(f"""```python
from transformers import pipeline

classify = pipeline("{task_of(recipe)}", model="{repository}"{remote_code})
print(classify("{example}"))
```""")
    if (threshold := run.get("threshold", 0.5)) != 0.5:
        parts.append(
            f"`pipeline` picks its label at 0.5. The results below count a `suggestion` score "
            f"of {threshold} or more."
        )
    if recipe["architecture"] == "abae":
        topics = "\n".join(f"{number}. {words}" for number, words in enumerate(run["topics"]))
        parts.append(
            f"Each aspect, with the category that its top words were mapped to:\n\n{topics}"
        )
    elif not chinese:
        call = "tag" if task_of(recipe) == "token-classification" else "predict"
        parts.append(f"""The `suggestmine` package also splits long text into windows, reads any tags \
as spans, and applies the model's threshold ({run["threshold"]}).\
{" It runs the int8 file, without torch." if recipe["int8"] else ""}

```python
from suggestmine import Miner

print(Miner.from_pretrained("{repository}").{call}(["{example}"]))
```""")
    return "\n\n".join(parts)
