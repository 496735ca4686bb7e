// java -cp jna.jar Queens.java [N]
import com.sun.jna.IntegerType;
import com.sun.jna.Library;
import com.sun.jna.Memory;
import com.sun.jna.Native;
import com.sun.jna.Pointer;
import com.sun.jna.ptr.IntByReference;
import com.sun.jna.ptr.LongByReference;
import com.sun.jna.ptr.PointerByReference;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

public final class Queens implements AutoCloseable {
    public static final class SizeT extends IntegerType {
        private static final long serialVersionUID = 1;

        public SizeT() {
            super(Native.SIZE_T_SIZE, true);
        }
    }

    public interface NQueens extends Library {
        Pointer solveNQueens(int n, IntByReference size);
        void freeNQueens(Pointer boards);
        String nqueens_last_error();
        int nqueens_solver_new(int n, PointerByReference solver);
        void nqueens_solver_free(Pointer solver);
        int nqueens_size(Pointer solver);
        int nqueens_set_timeout(Pointer solver, double seconds);
        int nqueens_count(Pointer solver, LongByReference count);
        int nqueens_iter_new(Pointer solver, PointerByReference iter);
        int nqueens_iter_next(Pointer iter, byte[] columns, SizeT length, Pointer solutions);
        void nqueens_iter_free(Pointer iter);
    }

    private static final NQueens LIB = Native.load("nqueens", NQueens.class);
    private final Pointer solver;

    private static void check(int status) {
        if (status != 0) throw new IllegalStateException(LIB.nqueens_last_error());
    }

    public static List<String[]> boards(int n) {
        var size = new IntByReference();
        Pointer result = LIB.solveNQueens(n, size);
        if (result == null) throw new IllegalStateException("solveNQueens failed with errno " + Native.getLastError());
        try {
            return Arrays.stream(result.getPointerArray(0, size.getValue())).map(rows -> rows.getStringArray(0, n)).toList();
        } finally {
            LIB.freeNQueens(result); // Not Native.free, which would leak every row.
        }
    }

    public Queens(int n) {
        var handle = new PointerByReference();
        check(LIB.nqueens_solver_new(n, handle));
        solver = handle.getValue();
    }

    public long count(Duration limit) {
        check(LIB.nqueens_set_timeout(solver, limit.toMillis() / 1000.0));
        var count = new LongByReference();
        check(LIB.nqueens_count(solver, count));
        return count.getValue();
    }

    public void forEachSolution(Consumer<byte[]> visit) {
        int n = LIB.nqueens_size(solver);
        var iter = new PointerByReference();
        check(LIB.nqueens_iter_new(solver, iter));
        try (var got = new Memory(Native.SIZE_T_SIZE)) {
            var batch = new byte[1024 * n];
            var length = new SizeT();
            length.setValue(batch.length);
            for (long solutions = 1; solutions > 0; ) {
                check(LIB.nqueens_iter_next(iter.getValue(), batch, length, got));
                solutions = Native.SIZE_T_SIZE == 8 ? got.getLong(0) : got.getInt(0);
                for (int i = 0; i < solutions; i++) visit.accept(Arrays.copyOfRange(batch, i * n, (i + 1) * n));
            }
        } finally {
            LIB.nqueens_iter_free(iter.getValue());
        }
    }

    @Override
    public void close() {
        LIB.nqueens_solver_free(solver);
    }

    public static void main(String[] args) {
        boards(4).forEach(board -> System.out.println(String.join(" ", board)));
        try (var queens = new Queens(args.length > 0 ? Integer.parseInt(args[0]) : 12)) {
            System.out.println("counted " + Long.toUnsignedString(queens.count(Duration.ofSeconds(2))));
            long[] byFirstColumn = new long[32];
            queens.forEachSolution(columns -> byFirstColumn[columns[0]]++);
            System.out.println("streamed " + Arrays.stream(byFirstColumn).sum() + ", " + byFirstColumn[0] + " from the corner");
        }
    }
}
