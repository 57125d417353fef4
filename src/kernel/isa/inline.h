#ifndef OCTAB_INLINE_H
#define OCTAB_INLINE_H

/* Copies a loop for each constant size.  Instrumented, so many copies take minutes to compile. */
#if defined __SANITIZE_ADDRESS__ || defined __SANITIZE_THREAD__ || defined OCTAB_EMULATED
#define INLINE inline
#else
#define INLINE inline __attribute__((always_inline))
#endif

#endif
