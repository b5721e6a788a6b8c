// Blocks that a walker sets down to get up or across.

/** @typedef {import('../../senses/kinds').Kind} Kind */
/** @typedef {import('../../senses/scan').Cell} Cell */
/** @typedef {import('../search').Step} Step */

const REPLACED = /^((cave_|void_)?air|(short|tall)(_dry)?_grass|(large_)?fern|dead_bush|bush|leaf_litter|snow)$/

/** Whether a block set down there takes the cell. Of snow, only the thinnest layer gives way. @param {Kind} kind */
const replaceable = (kind) => kind.top === 0 && REPLACED.test(kind.name)

/** The cell that a step stands on. @param {Step} step @returns {Cell} */
const under = ({ x, y, z }) => [x, y - 1, z]

module.exports = { replaceable, under }
