#ifndef VERIFY_VECTORS_H
#define VERIFY_VECTORS_H

// The hot loops are plain C, compiled once for each width of vector and chosen at run time.
// WIDE_VECTORS says whether the chosen width is 64 bytes.  Only speed depends on it.
#if !defined(__x86_64__) || defined(PORTABLE)
#define VECTORISED
#define WIDE_VECTORS false
#elif __GNUC__ >= 12
#define VECTORISED __attribute__((target_clones("arch=x86-64-v4", "avx2", "default")))
#define WIDE_VECTORS __builtin_cpu_supports("x86-64-v4")
#else
#define VECTORISED __attribute__((target_clones("avx2", "default")))
#define WIDE_VECTORS false
#endif

#endif
