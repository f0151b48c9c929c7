public class Interest {
    static double balance(double deposit, double percent) {
        return balance(deposit, percent, 1);
    }

    static double balance(double deposit, double percent, int years) {
        if (deposit < 0) throw new IllegalArgumentException("negative deposit");
        return deposit * Math.pow(1 + percent / 100, years);
    }
}
