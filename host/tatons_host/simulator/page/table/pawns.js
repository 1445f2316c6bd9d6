// The elves and the ogre, which hop from place to place.

import { $, picture, rebuild, stillness, svg } from "../dom.js";
import { INNER, PATH, at, ringOf } from "./layout.js";
import { playerPicture } from "./names.js";

const HOP_MS = 320;
const MOST_HOPS = 6; // Farther than that, it is another game.

export function draw({ bag, speed }) {
  const { places, line, pawns: shown } = ringOf(bag);
  const count = places.length;
  const pawns = shown ? bag.elves.map((position, index) => ({ name: playerPicture(bag, index + 1), position: position + line })) : [];
  if (shown && bag.ogre !== null) pawns.unshift({ name: "ogre", position: bag.ogre + line });
  const size = Math.max(88, Math.min(140, 3000 / count));
  rebuild($("pawns"), [places, line, pawns.map(({ name }) => name)], () =>
    pawns.map(({ name }) => {
      const tall = name === "ogre" ? size * 1.08 : size;
      const footing = svg("circle", { class: "footing", cy: -tall * 0.02, r: tall * 0.43 });
      return svg("g", { id: name }, footing, picture(name, 0, -tall * 0.1, tall));
    }),
  );
  for (const pawn of pawns) {
    const company = pawns.filter(({ position }) => (position - pawn.position) % count === 0);
    move($(pawn.name), pawn.position, count, room(company.indexOf(pawn), company.length, count, size), speed);
  }
}

/** Pawns that share a place stand two abreast, the second pair nearer the middle: [along, inward]. */
function room(rank, company, count, size) {
  if (company === 1) return [0, 0];
  const apart = Math.min(0.5 * size, Math.max(0.3 * size, 1000 / count));
  return [(rank % 2 ? 0.5 : -0.5) * apart, company > 2 ? (rank > 1 ? 0.36 : -0.14) * size : 0];
}

function move(node, position, count, [along, inward], speed) {
  const radius = (INNER + PATH) / 2;
  // Position 0 is the place just behind the mark.
  const stand = (place, lift = 0) => {
    const [x, y] = at((place - 0.5) / count + along / (2 * Math.PI * radius), radius - inward);
    return `translate(${x}px, ${y - lift}px)`;
  };
  const from = Number(node.dataset.position ?? position);
  const hops = position - from;
  node.dataset.position = position;
  node.style.transform = stand(position);
  if (hops) node.getAnimations().forEach((animation) => animation.cancel());
  if (!hops || hops < -1 || hops > MOST_HOPS || stillness.matches) return;
  const frames = Array.from({ length: 2 * Math.abs(hops) + 1 }, (_, half) => ({
    transform: stand(from + (Math.sign(hops) * half) / 2, half % 2 ? 55 : 0),
    easing: half % 2 ? "ease-in" : "ease-out",
  }));
  node.animate(frames, (HOP_MS * Math.abs(hops)) / Math.max(1, speed));
}
