#ifndef VERIFY_VERSION_H
#define VERIFY_VERSION_H

extern const char version[], commit[];

#endif
