// A board with its marks. A square is one number, row * size + column. No function here changes what it is given.

/**
 * @typedef {{size: number, queens: number[], blocked: number[]}} Position
 * @typedef {"queens" | "blocked"} Mark
 */

export const LARGEST = 32;

/** @type {(size: number) => Position} */
export const empty = (size) => ({ size, queens: [], blocked: [] });

/** @type {(count: number) => number[]} */
export const upTo = (count) => [...Array(count).keys()];

/** @type {(size: number, square: number) => [row: number, column: number]} */
export const rowAndColumn = (size, square) => [Math.floor(square / size), square % size];

/** @type {(size: number, columns: number[]) => number[]} The squares of a queen in each row. */
export const squaresOf = (size, columns) => columns.map((column, row) => row * size + column);

/** @type {(size: number, line: number, isColumn?: boolean) => number[]} */
export const lineOf = (size, line, isColumn) => upTo(size).map((along) => (isColumn ? along * size + line : line * size + along));

/** @type {(size: number, square: number) => string} As people count, from 1. */
export const nameOf = (size, square) => {
  const [row, column] = rowAndColumn(size, square);
  return `row ${row + 1}, column ${column + 1}`;
};

/**
 * Whether any queen on another square attacks this one.
 * @param {Position} position
 * @param {number} square
 */
export function isAttacked({ size, queens }, square) {
  const [row, column] = rowAndColumn(size, square);
  return queens.some((queen) => {
    const [down, across] = [Math.floor(queen / size) - row, (queen % size) - column];
    return queen !== square && (down === 0 || across === 0 || Math.abs(down) === Math.abs(across));
  });
}

/** @type {(position: Position) => number[]} */
export const attacked = (position) => upTo(position.size ** 2).filter((square) => isAttacked(position, square));

/** @type {(position: Position) => number[]} The queens that are attacked, or on a blocked square. */
export const conflicts = (position) => position.queens.filter((queen) => isAttacked(position, queen) || position.blocked.includes(queen));

/** @type {(position: Position) => boolean} */
export const isSolved = (position) => position.queens.length === position.size && conflicts(position).length === 0;

/** @type {(one: Position, other: Position) => Position} */
export const joined = (one, other) => ({ size: one.size, queens: [...one.queens, ...other.queens], blocked: [...one.blocked, ...other.blocked] });

/**
 * @param {Position} position
 * @param {number[]} squares
 * @returns {Position}
 */
export function without({ size, queens, blocked }, squares) {
  const stays = (/** @type {number} */ square) => !squares.includes(square);
  return { size, queens: queens.filter(stays), blocked: blocked.filter(stays) };
}

/**
 * Puts the mark on a square, or clears the square if it has that mark or if none is given.
 * @param {Position} position
 * @param {number} square
 * @param {Mark | null} mark
 * @returns {Position}
 */
export function toggled(position, square, mark) {
  const rest = without(position, [square]);
  return mark && !position[mark].includes(square) ? { ...rest, [mark]: [...rest[mark], square] } : rest;
}

/**
 * The position itself, and then its rotations and reflections. Their squares are sorted.
 * @param {Position} position
 * @returns {Position[]}
 */
export function images({ size, queens, blocked }) {
  return upTo(8).map((turn) => {
    const turned = (/** @type {number} */ square) => {
      const [row, column] = rowAndColumn(size, square).map((line, axis) => (turn & (1 << axis) ? size - 1 - line : line));
      return turn & 4 ? column * size + row : row * size + column;
    };
    const [turnedQueens, turnedBlocked] = [queens, blocked].map((squares) => squares.map(turned).sort((one, other) => one - other));
    return { size, queens: turnedQueens, blocked: turnedBlocked };
  });
}
