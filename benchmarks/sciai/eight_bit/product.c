/* A matrix product in eight bits, for processors that have AVX2 and nothing newer.
 *
 * Each row is cut into blocks of 128 numbers. A block is rotated, which spreads its outliers and
 * leaves dot products as they are, and is then rounded. It is scaled so that sums cannot overflow
 * 16 bits, in which AVX2 does four times the work of its 32-bit floats.
 */
#include <immintrin.h>
#include <stdint.h>
#include <string.h>

enum { BLOCK = 128, STEPS = BLOCK / 4, ROWS = 8, BAND = 48 };

/* One factor is shifted to be unsigned, and two products must fit 16 bits: 2 * 180 * 90. */
#define LARGEST 90
/* A 16-bit lane sums half a block. Rounding lengthens that by at most 4, and 181 * 181 fits. */
#define LONGEST 177.0f

/* One block of eight rows. A 32-bit lane of a step holds four numbers of one row. */
typedef struct {
    __m256i steps[STEPS];
    __m256i unshift; /* Cancels the other factor's shift. */
    __m256 scales;
} Tile;

static long groups(long count, long size) { return (count + size - 1) / size; }

/* Without random signs the rotation would gather a constant row into one outlier. */
static inline __m256 signed_for(int place, __m256 value) {
    static const uint64_t signs[2] = {0x9e3779b97f4a7c15, 0xbf58476d1ce4e5b9};
    int flip = (int)((signs[place / 64] >> (place % 64)) << 31);
    return _mm256_xor_ps(value, _mm256_castsi256_ps(_mm256_set1_epi32(flip)));
}

static inline void transpose(const float *from, long stride, __m256 *to) {
    for (int half = 0; half < 2; half++) {
        __m256 r[4];
        const float *top = from + 4 * half, *bottom = top + 4 * stride;
        for (int i = 0; i < 4; i++)
            r[i] = _mm256_loadu2_m128(bottom + i * stride, top + i * stride);
        __m256 a = _mm256_unpacklo_ps(r[0], r[1]), b = _mm256_unpackhi_ps(r[0], r[1]);
        __m256 c = _mm256_unpacklo_ps(r[2], r[3]), d = _mm256_unpackhi_ps(r[2], r[3]);
        to[4 * half] = _mm256_shuffle_ps(a, c, 0x44);
        to[4 * half + 1] = _mm256_shuffle_ps(a, c, 0xee);
        to[4 * half + 2] = _mm256_shuffle_ps(b, d, 0x44);
        to[4 * half + 3] = _mm256_shuffle_ps(b, d, 0xee);
    }
}

/* Reads a block so that a vector holds one place of all eight rows. Edges are filled with 0. */
static void gather(const float *from, long rows, long places, long row_stride, long place_stride,
                   __m256 *to) {
    if (rows >= ROWS && row_stride == 1) {
        for (int place = 0; place < BLOCK; place++) {
            const float *source = from + place * place_stride;
            to[place] = place < places ? _mm256_loadu_ps(source) : _mm256_setzero_ps();
            _mm_prefetch(source + 32, _MM_HINT_T1);
        }
    } else if (rows >= ROWS && places >= BLOCK && place_stride == 1) {
        for (int place = 0; place < BLOCK; place += 8)
            transpose(from + place, row_stride, to + place);
    } else {
        memset(to, 0, BLOCK * sizeof *to);
        for (int row = 0; row < ROWS && row < rows; row++)
            for (int place = 0; place < BLOCK && place < places; place++)
                to[place][row] = from[row * row_stride + place * place_stride];
    }
}

/* Hadamard's transform of `count` vectors, few enough to stay in registers. */
static inline __attribute__((always_inline)) void butterflies(__m256 *v, int count) {
#pragma GCC unroll 4
    for (int gap = 1; gap < count; gap *= 2)
#pragma GCC unroll 16
        for (int i = 0; i < count; i++)
            if (!(i & gap)) {
                __m256 sum = v[i] + v[i + gap];
                v[i + gap] = v[i] - v[i + gap];
                v[i] = sum;
            }
}

static void rotate(__m256 *block) {
    __m256 v[16];
#pragma GCC unroll 16
    for (int start = 0; start < BLOCK; start += 8) {
        for (int i = 0; i < 8; i++) v[i] = signed_for(start + i, block[start + i]);
        butterflies(v, 8);
        for (int i = 0; i < 8; i++) block[start + i] = v[i];
    }
    for (int start = 0; start < 8; start++) {
        for (int i = 0; i < 16; i++) v[i] = block[start + 8 * i];
        butterflies(v, 16);
        for (int i = 0; i < 16; i++) block[start + 8 * i] = v[i];
    }
}

/* What 1 stands for in each row of a rounded block. */
static __m256 units(const __m256 *block) {
    __m256 squares[4] = {0}, peaks[4] = {0};
    for (int place = 0; place < BLOCK; place += 4)
        for (int i = 0; i < 4; i++) {
            __m256 square = block[place + i] * block[place + i];
            squares[i] += square;
            peaks[i] = _mm256_max_ps(peaks[i], square);
        }
    __m256 peak =
        _mm256_max_ps(_mm256_max_ps(peaks[0], peaks[1]), _mm256_max_ps(peaks[2], peaks[3]));
    __m256 length = _mm256_max_ps(squares[0] + squares[1], squares[2] + squares[3]);
    __m256 unit = _mm256_max_ps(_mm256_sqrt_ps(peak) / LARGEST, _mm256_sqrt_ps(length) / LONGEST);
    return _mm256_max_ps(unit, _mm256_set1_ps(1e-18f));
}

static void round_block(const __m256 *block, int shifted, Tile *tile) {
    const __m256i by_row = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15));
    const __m256i shift = _mm256_set1_epi8(LARGEST);
    __m256 unit = units(block), inverse = 1.0f / unit;
    __m256i unshift = _mm256_setzero_si256();
    for (int step = 0; step < STEPS; step++) {
        __m256i v[4];
        for (int i = 0; i < 4; i++) v[i] = _mm256_cvtps_epi32(block[4 * step + i] * inverse);
        __m256i bytes =
            _mm256_packs_epi16(_mm256_packs_epi32(v[0], v[1]), _mm256_packs_epi32(v[2], v[3]));
        bytes = _mm256_shuffle_epi8(bytes, by_row);
        unshift = _mm256_sub_epi16(unshift, _mm256_maddubs_epi16(shift, bytes));
        tile->steps[step] = shifted ? _mm256_add_epi8(bytes, shift) : bytes;
    }
    tile->unshift = unshift;
    /* Rotating both factors multiplied their product by BLOCK. */
    tile->scales = unit * (shifted ? 1.0f / BLOCK : 1.0f);
}

long packed_bytes(long rows, long places) {
    return 2 * groups(rows, 2 * ROWS) * groups(places, BLOCK) * sizeof(Tile);
}

/* Prepares a factor of `multiply`: the left one is `shifted`. `tiles` is aligned to 32 bytes. */
void pack(const float *matrix, long rows, long places, long row_stride, long place_stride,
          int shifted, Tile *tiles) {
    long panels = 2 * groups(rows, 2 * ROWS), blocks = groups(places, BLOCK);
    __m256 block[BLOCK];
    for (long index = 0; index < panels * blocks; index++) {
        /* Follow the matrix's order in memory. */
        long panel = row_stride == 1 ? index % panels : index / blocks;
        long part = row_stride == 1 ? index / panels : index % blocks;
        gather(matrix + panel * ROWS * row_stride + part * BLOCK * place_stride,
               rows - panel * ROWS, places - part * BLOCK, row_stride, place_stride, block);
        rotate(block);
        round_block(block, shifted, tiles + panel * blocks + part);
    }
}

/* In assembly, because compilers reorder these sums and then run out of registers. */
#define ADD_ROW(offset, first_sum, second_sum)                  \
    "vbroadcastss \\step + " #offset "(%[left]), %%ymm15\n"     \
    "vpmaddubsw %%ymm12, %%ymm15, %%ymm14\n"                    \
    "vpmaddubsw %%ymm13, %%ymm15, %%ymm15\n"                    \
    "vpaddw %%ymm14, %" #first_sum ", %" #first_sum "\n"        \
    "vpaddw %%ymm15, %" #second_sum ", %" #second_sum "\n"

/* Adds one block's products, for four rows of the left tile and all of two right ones. */
static inline void add_block(const Tile *left, int row, const Tile *first, const Tile *second,
                             __m256 totals[4][2]) {
    __m256i sums[4][2];
    for (int i = 0; i < 4; i++) sums[i][0] = first->unshift, sums[i][1] = second->unshift;
#pragma GCC unroll 1
    for (int step = 0; step < STEPS; step += 4)
        __asm__(".irp step, 0, 32, 64, 96\n"
                "vmovdqa \\step(%[first]), %%ymm12\n vmovdqa \\step(%[second]), %%ymm13\n"
                ADD_ROW(0, 0, 1) ADD_ROW(4, 2, 3) ADD_ROW(8, 4, 5) ADD_ROW(12, 6, 7) ".endr"
                : "+x"(sums[0][0]), "+x"(sums[0][1]), "+x"(sums[1][0]), "+x"(sums[1][1]),
                  "+x"(sums[2][0]), "+x"(sums[2][1]), "+x"(sums[3][0]), "+x"(sums[3][1])
                : [left] "r"((const int32_t *)(left->steps + step) + row),
                  [first] "r"(first->steps + step), [second] "r"(second->steps + step)
                : "ymm12", "ymm13", "ymm14", "ymm15", "memory");
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++)
        for (int side = 0; side < 2; side++) {
            __m256i wide = _mm256_madd_epi16(sums[i][side], _mm256_set1_epi16(1));
            __m256 scales = (side ? second : first)->scales * left->scales[row + i];
            totals[i][side] += _mm256_cvtepi32_ps(wide) * scales;
        }
}

/* Fills a band of rows, 16 columns wide. Two right tiles stay in the cache for the whole band. */
static void fill_band(const Tile *left, const Tile *right, long blocks, long height,
                      const float *bias, float *out, long columns) {
    __m256 totals[BAND][2], start[2] = {0};
    if (bias) memcpy(start, bias, sizeof start);
    for (int row = 0; row < BAND; row++) totals[row][0] = start[0], totals[row][1] = start[1];
    for (long part = 0; part < blocks; part++) {
        const Tile *next = part + 1 < blocks ? right + part + 1 : right + 2 * blocks;
        for (int row = 0; row < height; row += 4) {
            for (int line = row / 2; line < row / 2 + 2; line++) {
                _mm_prefetch((const char *)next + 64 * line, _MM_HINT_T0);
                _mm_prefetch((const char *)(next + blocks) + 64 * line, _MM_HINT_T0);
            }
            if (part < 4) _mm_prefetch(out + (row + part) * columns, _MM_HINT_T1);
            add_block(left + row / ROWS * blocks + part, row % ROWS, right + part,
                      right + blocks + part, totals + row);
        }
    }
    for (int row = 0; row < height; row++)
        for (int side = 0; side < 2; side++)
            _mm256_storeu_ps(out + row * columns + side * ROWS, totals[row][side]);
}

/* out = left @ right.T + bias. `columns` is a multiple of 16, and `bias` may be null. */
void multiply(const Tile *left, const Tile *right, const float *bias, long rows, long columns,
              long places, float *out) {
    long blocks = groups(places, BLOCK);
    for (long top = 0; top < rows; top += BAND)
        for (long column = 0; column < columns; column += 2 * ROWS)
            fill_band(left + top / ROWS * blocks, right + column / ROWS * blocks, blocks,
                      rows - top < BAND ? rows - top : BAND, bias ? bias + column : NULL,
                      out + top * columns + column, columns);
}
