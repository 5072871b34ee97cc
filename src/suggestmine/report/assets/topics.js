const topicRow = ({ words, share, reviews, typical }) => opening("counted", [
  span("", span("name", words.slice(0, 3).join(", ")), element("small", {}, words.slice(3).join(", ")),
    bar(share / data.topics[0].share)),
  span("number", `${percent(share)} · ${plural(reviews, "review")}`),
], () => [element("h3", {}, "Typical sentences"), paged(typical, 5, quote, "sentence")]);

byId("topics").append(element("h2", {}, plural(data.topics.length, "aspect")), ...data.topics.map(topicRow));
frame([`A share is of the ${plural(data.placed, "sentence")} that have a word of substance. Each is in one aspect.`]);
