// The first instructions. The loader has placed the data and zeroed the rest.
    .section .text.start, "ax"
    .global _start
_start:
    .option push
    .option norelax
    la gp, __global_pointer$
    .option pop
    la sp, __stack
    la tp, __tls_base
    call __libc_init_array
    li a0, 0
    li a1, 0
    call main
    tail exit
