// A selection: a character or a script, with everything under it, over all its runs.
//
// It is named by a path from the top, such as `guard.0/fight`. A segment is that of one role, or a
// script's name for all its roles there, so `guard/fight` is the `fight` of every guard.

class Selection {
  constructor(trace, path) {
    this.path = path;
    /** For each segment, the roles that the path names so far. */
    this.levels = [];
    this.roles = [trace.root];
    for (const segment of path) {
      const isNamed = (role) => role.segment === segment || role.listing.key === segment;
      this.roles = this.roles.flatMap((role) => role.children.filter(isNamed));
      this.levels.push(this.roles);
    }
    this.runs = runsOf(this.roles);
    /** Its roles, and all under them. */
    this.inside = new Set(this.roles);
    for (const role of this.inside) role.children.forEach((child) => this.inside.add(child));
  }

  /** The selection at `path`, if the trace has such a script. */
  static at(trace, path) {
    const selection = path.length ? new Selection(trace, path) : null;
    return selection?.roles.length ? selection : null;
  }

  get name() {
    return nameOfRoles(this.roles);
  }

  holds(run) {
    return this.inside.has(run?.role);
  }

  /** The probes of the members that it is, or runs in, and of those of its own members that are `waiting`. */
  probes(waiting = this.inside) {
    const round = this.roles.flatMap(ancestry);
    const under = [...waiting].filter((role) => this.inside.has(role));
    return [...new Set([...round, ...under])].flatMap((role) => role.signals);
  }
}

const runsOf = (roles) => roles.flatMap((role) => role.runs).sort((a, b) => a.start - b.start);
const pathOf = (role) => ancestry(role).slice(0, -1).map((outer) => outer.segment).reverse();
const nameOfRoles = (roles) => (roles.length > 1 ? `${roles.length} × ${roles[0].listing.script}` : roles[0].name);
