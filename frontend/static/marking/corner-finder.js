/**
 * Drawing a rough tap onto the corner or the edge beside it, by Förstner's method: the point that
 * lies best on the lines along all the edges nearby. Along a lone edge, it stays where it was.
 */

/** @typedef {[number, number]} Point In the image's own pixels. */

const HALF = 24; // of the grid on which the patch is sampled
const FAINTEST = 3; // change of colour across one sample, from 0 to 255
const INERTIA = 0.02;

/**
 * @param {HTMLImageElement} image
 * @param {Point} tap
 * @param {number} reach How far the point may go.
 * @returns {Point}
 */
export function nearestFeature(image, tap, reach) {
  // Each look is closer than the last, so that a piece's other edge has less and less say.
  let point = tap;
  for (const share of [0.5, 0.35, 0.2]) point = settled(image, point, Math.max(4, share * reach));
  return Math.hypot(point[0] - tap[0], point[1] - tap[1]) <= reach ? point : tap;
}

/** @param {HTMLImageElement} image @param {Point} start @param {number} reach @returns {Point} */
function settled(image, start, reach) {
  const scale = Math.max(1, (2 * reach) / HALF);
  const origin = start.map((at) => Math.round(at - HALF * scale));
  const edges = edgesIn(image, origin, scale);
  let [x, y] = start.map((at, axis) => (at - origin[axis]) / scale);
  const spread = (0.6 * reach) / scale;
  for (let pass = 0; pass < 5; pass += 1) {
    let [xx, xy, yy, towardX, towardY] = [0, 0, 0, 0, 0];
    for (const edge of edges) {
      const [dx, dy] = [edge.x - x, edge.y - y];
      const weight = Math.exp(-(dx * dx + dy * dy) / (2 * spread * spread));
      xx += weight * edge.xx;
      xy += weight * edge.xy;
      yy += weight * edge.yy;
      towardX += weight * (edge.xx * dx + edge.xy * dy);
      towardY += weight * (edge.xy * dx + edge.yy * dy);
    }
    if (xx + yy < FAINTEST ** 2) break;
    const inertia = INERTIA * (xx + yy);
    const determinant = (xx + inertia) * (yy + inertia) - xy * xy;
    x += ((yy + inertia) * towardX - xy * towardY) / determinant;
    y += ((xx + inertia) * towardY - xy * towardX) / determinant;
  }
  return [origin[0] + x * scale, origin[1] + y * scale];
}

/**
 * Each sample at which the colour changes, with its structure tensor.
 * @param {HTMLImageElement} image
 * @param {number[]} origin
 * @param {number} scale Image pixels to a sample.
 */
function edgesIn(image, [left, top], scale) {
  const side = 2 * HALF;
  const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
  const pen = canvas.getContext("2d", { willReadFrequently: true });
  if (!pen) return [];
  pen.imageSmoothingQuality = "high";
  pen.drawImage(image, left, top, side * scale, side * scale, 0, 0, side, side);
  const { data } = pen.getImageData(0, 0, side, side);
  const edges = [];
  for (let y = 1; y < side - 1; y += 1) {
    for (let x = 1; x < side - 1; x += 1) {
      const at = 4 * (y * side + x);
      const around = [at - 4, at + 4, at - 4 * side, at + 4 * side];
      if (around.some((index) => data[index + 3] < 255)) continue; // off the photo
      const edge = { x: x + 0.5, y: y + 0.5, xx: 0, xy: 0, yy: 0 };
      for (const colour of [0, 1, 2]) {
        const [west, east, north, south] = around.map((index) => data[index + colour]);
        const [across, down] = [(east - west) / 2, (south - north) / 2];
        edge.xx += across * across;
        edge.xy += across * down;
        edge.yy += down * down;
      }
      if (edge.xx + edge.yy > 3 * FAINTEST ** 2) edges.push(edge);
    }
  }
  return edges;
}
