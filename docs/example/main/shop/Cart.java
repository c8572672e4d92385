package shop;

/** Prices are in cents. CartTest leaves gaps on purpose, so that a run shows every kind of result. */
public final class Cart {
    private int total;

    public int getTotal() {
        return total;
    }

    public void add(int price, int quantity) {
        total += price * quantity;
    }

    public int shipping() {
        if (total >= 5000) {
            return 0;
        }
        return 495;
    }

    public int coupons() {
        int coupons = 0;
        for (int left = total; left > 999; left -= 1000) {
            coupons++;
        }
        return coupons;
    }

    public int refund(int fee) {
        return total - fee;
    }
}
