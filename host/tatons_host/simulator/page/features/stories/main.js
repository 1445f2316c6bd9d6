// Offers the stories in the choice of games, and shows the one that the bag is telling. A family's own stories are
// written and kept by the feature `own`.

import { addGames, provideService, service } from "../../feature.js";
import { about } from "../../given.js";
import { act, command } from "../../link/link.js";
import { bagReported, viewChanged } from "../../signals.js";
import { storyPicture, typesetStory } from "../../story-text.js";
import { way } from "../../ways.js";
import { cardName } from "../../words.js";
import * as scene from "./scene.js";

/** @import { BagState, Game, StoryOnOffer } from "../../types.js" */

/** @returns {StoryOnOffer[]} */
const allStories = () => [...about.stories.shipped, ...service("ownStories")()];

/**
 * @param {BagState} bag
 * @returns {Game[]}
 */
function listGames(bag) {
  // Only a real bag knows which stories it holds, so it is left to offer one.
  if (way === "serial") {
    const start = () => act("set mode story");
    return [{ id: "story", name: cardName("story"), picture: storyPicture(null), isChosen: bag.mode === "story", start }];
  }
  const chosenName = scene.storyOf(bag)?.name;
  /** @param {StoryOnOffer} story */
  const isForeign = (story) => about.stories.shipped.includes(story) && story.language !== document.documentElement.lang;
  return allStories()
    .filter((story) => !isForeign(story) || story.name === chosenName)
    .map(({ name, title, language, picture }) => ({
      id: name,
      name: typesetStory(title, language),
      picture: storyPicture(picture),
      isChosen: name === chosenName,
      start: () => act(`story ${name}`),
    }));
}

addGames(listGames);
provideService("startStory", async (name) => (await command(`story ${name}`)).problem ?? "");
bagReported.subscribe(scene.hear);
viewChanged.subscribe(({ bag }) => {
  const told = scene.storyOf(bag);
  scene.draw(bag, told && allStories().find(({ name }) => name === told.name)?.picture);
});
