/* Guards a program's OpenMP teams against two faults of libgomp: it ends the process if it cannot
 * start a thread, and it hangs in the child of a fork. */
#ifndef OCTAB_TEAM_H
#define OCTAB_TEAM_H

/* The size of team to ask for: `wanted`, or fewer if the system would refuse so many. */
unsigned team_size(unsigned wanted);

/* Ends the idle threads, so that the process may fork.  A library call does this last. */
void team_dismiss(void);

#endif
