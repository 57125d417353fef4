#ifndef VERIFY_FLAGS_H
#define VERIFY_FLAGS_H

void parse_options(int argc, char **argv);

#endif
