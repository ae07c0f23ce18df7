package org.snr.benchmarks;

import com.google.ortools.Loader;
import com.google.ortools.linearsolver.MPConstraint;
import com.google.ortools.linearsolver.MPSolver;
import com.google.ortools.linearsolver.MPSolverParameters;
import com.google.ortools.linearsolver.MPVariable;
import java.util.List;
import java.util.Optional;
import org.snr.network.Network;
import org.snr.network.Node;
import org.snr.placement.Problem;
import org.snr.placement.Request;
import org.snr.placement.Route;
import org.snr.placement.Search;

/**
 * The least mean delay by a MILP solver, on the level-1 RLT model: x[i] says that site i is chosen and y[i][j] that
 * both are, with sum x = k, y[i][j] <= x[i], y[i][j] <= x[j], and for each i, sum over j of y[i][j] = (k - 1) x[i].
 */
final class Milp implements AutoCloseable {
    private final MPSolver solver;
    private final double pairs;

    /** Builds the model, shortest paths included, so that {@link #solve} is the solver's own work alone. */
    Milp(String solverName, Network network, int workers) {
        Loader.loadNativeLibraries();
        solver = MPSolver.createSolver(solverName);
        solver.suppressOutput();
        pairs = workers * (workers - 1.0);
        Problem problem = Problem.of(network, Request.forWorkers(workers), new Search());
        List<Node> sites = problem.candidates();
        double[][] delay = new double[sites.size()][sites.size()];
        MPVariable[] chosen = solver.makeBoolVarArray(sites.size());
        MPConstraint[] partners = new MPConstraint[sites.size()];
        MPConstraint count = solver.makeConstraint(workers, workers);
        for (int i = 0; i < chosen.length; i++) {
            count.setCoefficient(chosen[i], 1);
            partners[i] = solver.makeConstraint(0, 0);
            partners[i].setCoefficient(chosen[i], 1 - workers);
            for (int j = 0; j < chosen.length; j++) {
                Optional<Route> route =
                        problem.route(sites.get(i).id(), sites.get(j).id());
                delay[i][j] = route.map(Route::delayMs).orElse(Double.POSITIVE_INFINITY);
            }
        }
        for (int i = 0; i < chosen.length; i++) {
            for (int j = 0; j < i; j++) {
                if (Double.isFinite(delay[i][j] + delay[j][i])) {
                    MPVariable both = solver.makeNumVar(0, 1, "");
                    solver.objective().setCoefficient(both, delay[i][j] + delay[j][i]);
                    for (int end : new int[] {i, j}) {
                        partners[end].setCoefficient(both, 1);
                        MPConstraint onlyIfChosen = solver.makeConstraint(-MPSolver.infinity(), 0);
                        onlyIfChosen.setCoefficient(both, 1);
                        onlyIfChosen.setCoefficient(chosen[end], -1);
                    }
                }
            }
        }
    }

    /** The proven least mean delay, or NaN if the time ran out first. */
    double solve(double seconds) {
        return solve(solver, seconds) == MPSolver.ResultStatus.OPTIMAL
                ? solver.objective().value() / pairs
                : Double.NaN;
    }

    static MPSolver.ResultStatus solve(MPSolver solver, double seconds) {
        solver.setTimeLimit((long) (seconds * 1000));
        MPSolverParameters parameters = new MPSolverParameters();
        parameters.setDoubleParam(MPSolverParameters.DoubleParam.RELATIVE_MIP_GAP, 1e-6);
        try {
            return solver.solve(parameters);
        } catch (IllegalArgumentException unknownStatus) {
            // OR-Tools 9.15 has no Java constant for the status that HiGHS gives when its time runs out.
            return MPSolver.ResultStatus.NOT_SOLVED;
        }
    }

    @Override
    public void close() {
        solver.delete();
    }
}
