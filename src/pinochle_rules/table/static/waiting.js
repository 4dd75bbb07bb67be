// A request on a dead line is carried out once the line is back, so it must not look forgotten.

// An ordinary reply is quicker than this, and a mark for it would only flicker.
const PATIENCE = 400;

/** Wait for a `reply`. If it is late, call `mark(true)`, and `mark(false)` once it has come. */
export async function markIfLate(reply, mark) {
  let isLate = false;
  const timer = setTimeout(() => mark((isLate = true)), PATIENCE);
  try {
    return await reply;
  } finally {
    clearTimeout(timer);
    if (isLate) mark(false);
  }
}
