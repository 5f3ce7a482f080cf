// Montgomery products with the whole running sum in registers, whose names rotate from round to round.
//
//   void isovp_montgomery_N(Word* result, const Word* a, const Word* b, const Modulus& modulus);
//
// All need BMI2, ADX and 2p < 2^(64N). Those named N_on_Z need p + 1 to begin with Z zero words.
#if defined(__x86_64__)

// Modulus: the negative inverse, p, and p + 1.
.set inverse, 0
.set prime, 8
.set prime_plus_one, 520

// sum += rdx * the words from offset(source), on two carry chains.
.macro add_row source, offset, low, high, rest:vararg
    mulx \offset(\source), %rax, %rbx
    adox %rax, \low
    adcx %rbx, \high
    .ifnb \rest
        add_row \source, (\offset+8), \high, \rest
    .else
        mov $0, %eax
        adox %rax, \high
    .endif
.endm

// Applies `operation` to each word of the sum, except for the top one.
.macro each_word operation, offset, word, rest:vararg
    .ifnb \rest
        \operation \word, \offset
        each_word \operation, (\offset+8), \rest
    .endif
.endm
.macro store_word word, offset
    mov \word, \offset(%rax)
.endm
.macro subtract_prime word, offset
    sbb prime+\offset(%rbx), \word
.endm
.macro restore_if_negative word, offset
    cmovc \offset(%rax), \word
.endm

// Stores at rax the sum, less p if that is not negative. The modulus is at rbx.
.macro reduce_and_store sum:vararg
    each_word store_word, 0, \sum
    clc
    each_word subtract_prime, 0, \sum
    each_word restore_if_negative, 0, \sum
    each_word store_word, 0, \sum
.endm

.macro begin name
    .global \name
    .hidden \name
    .type \name, @function
    .p2align 5
\name:
    .irp saved, %rbx, %rbp, %r12, %r13, %r14, %r15, %rdi
        push \saved
    .endr
.endm

.macro end name
    .irp saved, %r15, %r14, %r13, %r12, %rbp, %rbx
        pop \saved
    .endr
    ret
    .size \name, . - \name
.endm

// A round adds a * b[i], then the multiple of p that clears the lowest word, which becomes the top one.
.macro rounds n, i, lowest, rest:vararg
    .if \i < \n
        mov 8*\i(%rdi), %rdx
        xor %eax, %eax
        add_row %rsi, 0, \lowest, \rest
        mov \lowest, %rdx
        imul inverse(%rcx), %rdx
        xor %eax, %eax
        add_row %rcx, prime, \lowest, \rest
        rounds \n, (\i+1), \rest, \lowest
    .else
        pop %rax
        mov %rcx, %rbx
        reduce_and_store \lowest, \rest
    .endif
.endm

// The sum takes N + 1 registers.
.macro montgomery n, sum:vararg
    begin isovp_montgomery_\n
    mov %rdx, %rdi
    .irp word, \sum
        xor \word, \word
    .endr
    rounds \n, 0, \sum
    end isovp_montgomery_\n
.endm

// With 12 words no register is left for a pointer, so the rows read a and p + 1 from copies on the stack.
.set frame_a, 0
.set frame_prime, 96
.set frame_quotient, 192
.set frame_bytes, 200
.set frame_b, 200
.set frame_modulus, 208

.macro add_upper_row skipped, offset, word, rest:vararg
    .if \skipped > 0
        add_upper_row (\skipped-1), (\offset+8), \rest
    .else
        add_row %rsp, \offset, \word, \rest
    .endif
.endm

// The quotient is the lowest word q itself, and q * p = q * (p + 1) - q: so that word leaves as soon as it is
// known, and the zero words need no product.
.macro rounds_on_zeros n, zeros, i, lowest, next, rest:vararg
    .if \i < \n
        mov frame_b(%rsp), %rdx
        mov 8*\i(%rdx), %rdx
        xor %eax, %eax
        mulx frame_a(%rsp), %rax, %rbx
        adox %rax, \lowest
        adcx %rbx, \next
        mov \lowest, frame_quotient(%rsp)
        mov $0, \lowest
        add_row %rsp, (frame_a+8), \next, \rest, \lowest
        mov frame_quotient(%rsp), %rdx
        xor %eax, %eax
        add_upper_row (\zeros-1), (frame_prime+8), \next, \rest, \lowest
        rounds_on_zeros \n, \zeros, (\i+1), \next, \rest, \lowest
    .else
        mov frame_modulus(%rsp), %rbx
        add $frame_modulus+8, %rsp
        pop %rax
        reduce_and_store \lowest, \next, \rest, none
    .endif
.endm

// The sum takes N registers.
.macro montgomery_on_zeros n, zeros, sum:vararg
    begin isovp_montgomery_\n\()_on_\zeros
    push %rcx
    push %rdx
    sub $frame_bytes, %rsp
    .set .Li, 0
    .rept \n
        mov 8*.Li(%rsi), %rax
        mov %rax, frame_a+8*.Li(%rsp)
        .if .Li >= \zeros
            mov prime_plus_one+8*.Li(%rcx), %rax
            mov %rax, frame_prime+8*.Li(%rsp)
        .endif
        .set .Li, .Li + 1
    .endr
    .irp word, \sum
        xor \word, \word
    .endr
    rounds_on_zeros \n, \zeros, 0, \sum
    end isovp_montgomery_\n\()_on_\zeros
.endm

    .text
montgomery 1, %r8, %r9
montgomery 2, %r8, %r9, %r10
montgomery 3, %r8, %r9, %r10, %r11
montgomery 4, %r8, %r9, %r10, %r11, %r12
montgomery 5, %r8, %r9, %r10, %r11, %r12, %r13
montgomery 6, %r8, %r9, %r10, %r11, %r12, %r13, %r14
montgomery 7, %r8, %r9, %r10, %r11, %r12, %r13, %r14, %r15
montgomery 8, %r8, %r9, %r10, %r11, %r12, %r13, %r14, %r15, %rbp
montgomery_on_zeros 6, 5, %r8, %r9, %r10, %r11, %r12, %r13
montgomery_on_zeros 7, 3, %r8, %r9, %r10, %r11, %r12, %r13, %r14
montgomery_on_zeros 8, 3, %r8, %r9, %r10, %r11, %r12, %r13, %r14, %r15
montgomery_on_zeros 8, 7, %r8, %r9, %r10, %r11, %r12, %r13, %r14, %r15
montgomery_on_zeros 10, 4, %r8, %r9, %r10, %r11, %r12, %r13, %r14, %r15, %rbp, %rcx
montgomery_on_zeros 11, 10, %r8, %r9, %r10, %r11, %r12, %r13, %r14, %r15, %rbp, %rcx, %rsi
montgomery_on_zeros 12, 5, %r8, %r9, %r10, %r11, %r12, %r13, %r14, %r15, %rbp, %rcx, %rsi, %rdi

#endif

    .section .note.GNU-stack, "", %progbits
